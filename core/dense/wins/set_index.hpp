// Numbers sets by their names, for many threads at once.
#pragma once

#include <atomic>
#include <thread>
#include <utility>

#include "graph.hpp"

namespace reprieve::wins {

class SetIndex {
 public:
  struct Slot {
    std::atomic<std::uint64_t> key;
    std::atomic<SetId> id_after;  // One more than the number, and 0 until that is known.
    std::atomic<bool> taken;      // Whether a thread has undertaken to expand the set.

    bool take() { return !taken.load(std::memory_order_relaxed) && !taken.exchange(true); }
    SetId id() const { return id_after.load(std::memory_order_relaxed) - 1; }
  };

  explicit SetIndex(Budget& budget) : budget_(budget) { resize(kFirstBits); }
  SetIndex(const SetIndex&) = delete;
  ~SetIndex() { budget_.give_back(sizeof(Slot) << bits_); }

  SetId size() const { return size_; }
  SetId capacity() const { return SetId{5} << (bits_ - 3); }

  // Makes room for this many new sets, unless the index must grow first.
  bool reserve(SetId sets) {
    if ((reserved_ += sets) <= capacity()) return true;
    return release(sets), false;
  }
  void release(SetId unused) { reserved_ -= unused; }

  // No other thread may be at work.
  void grow() { resize(bits_ + 1); }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(slots() + home(key)); }

  // Adds one to `added` if the set is new, in which case room must have been reserved.
  Slot& find(std::uint64_t key, SetId& added) {
    for (std::size_t place = home(key);; place = after(place)) {
      Slot& slot = slots()[place];
      std::uint64_t found = slot.key.load(std::memory_order_relaxed);
      if (found == 0 && slot.key.compare_exchange_strong(found, key)) {
        slot.id_after.store(++size_, std::memory_order_relaxed);
        return ++added, slot;
      }
      if (found != key) continue;
      while (slot.id_after.load(std::memory_order_relaxed) == 0) std::this_thread::yield();
      return slot;
    }
  }

 private:
  static constexpr int kFirstBits = 8, kMostBits = 28;

  Slot* slots() const { return pages_.as<Slot>(); }
  std::size_t after(std::size_t place) const { return (place + 1) & (bit<std::size_t>(bits_) - 1); }
  std::size_t home(std::uint64_t key) const { return scramble(key) >> (64 - bits_); }

  void resize(int bits) {
    if (bits > kMostBits) throw std::bad_alloc();
    budget_.take(sizeof(Slot) << bits);
    const std::size_t old_size = bits_ ? bit<std::size_t>(bits_) : 0;
    const Pages old = std::exchange(pages_, Pages(sizeof(Slot) << bits));
    bits_ = bits;
    constexpr auto kRelaxed = std::memory_order_relaxed;
    for (const Slot *slot = old.as<Slot>(), *end = slot + old_size; slot != end; ++slot) {
      if (slot->key == 0) continue;
      std::size_t place = home(slot->key);
      while (slots()[place].key != 0) place = after(place);
      slots()[place].key.store(slot->key, kRelaxed);
      slots()[place].id_after.store(slot->id_after, kRelaxed);
      slots()[place].taken.store(slot->taken, kRelaxed);
    }
    budget_.give_back(old_size * sizeof(Slot));
  }

  Budget& budget_;
  int bits_ = 0;
  Pages pages_;
  alignas(64) std::atomic<SetId> size_{0}, reserved_{0};
};

}  // namespace reprieve::wins
