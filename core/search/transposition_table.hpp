// The transposition table: bounds on the positions seen so far, shared by all threads.
//
// An entry holds its whole key, so positions never collide, and each bucket is a sequence lock,
// so an entry never tears. A full table forgets its cheapest entries, which only costs time.
#pragma once

#include "sets/position.hpp"
#include "support/pages.hpp"
#include "support/thread_group.hpp"

namespace reprieve {

template <class Traits>
class TranspositionTable {
 public:
  // It starts small, and grows on demand. `proved` is as in Bounds::tighten.
  TranspositionTable(std::size_t most_bytes, bool proved)
      : most_bytes_(most_bytes), proved_(proved) {}

  REPRIEVE_INLINE void prefetch(Key<Traits> key) const { __builtin_prefetch(&bucket(key)); }

  // Tightens `bounds` and returns true if the key is here.
  REPRIEVE_INLINE bool probe(Key<Traits> key, Bounds<Traits>& bounds) const {
    const Bucket& here = bucket(key);
    for (;;) {
      const std::uint32_t version = here.version.load(kAcquire);
      const int slot = here.slot_of(key);
      if (slot < 0) return false;
      const Bounds<Traits> known = here.read(slot);
      if (version % 2 || version != here.version.load(kAcquire)) continue;
      bounds.tighten(known, proved_);
      return true;
    }
  }

  // Merges `bounds` with what is known. `worth` ranks entries by the effort that they save.
  // Returns whether the key is new.
  REPRIEVE_INLINE bool store(Key<Traits> key, Bounds<Traits> bounds, std::uint8_t worth) {
    REPRIEVE_ASSERT(key.open && worth > 0 && bounds.high < Traits::kUnknown);
    Bucket& here = bucket(key);
    const WriteLock lock(here.version);
    return here.merge(key, bounds, worth, proved_);
  }

  void count_added(std::size_t keys) { added_.fetch_add(keys, std::memory_order_relaxed); }

  bool should_grow() const {
    return added_.load(std::memory_order_relaxed) > size_ * kSlots * 2 / 3 && next_size() > size_;
  }

  // Moves to a larger table, unless the deadline comes first. Nothing else may run meanwhile.
  void grow(ThreadGroup& threads, Clock::time_point deadline, const std::function<void()>& poll) {
    const std::size_t size = next_size();
    Pages larger;
    try {
      larger = Pages(size * sizeof(Bucket));
    } catch (const std::bad_alloc&) {
      most_bytes_ = 0;  // The system has no more to give, and a small table is still correct.
      return;
    }
    // A power of two buckets share out evenly, so no two threads write to the same one.
    constexpr std::size_t kChunk = kFirstBuckets;
    const std::size_t chunk = size_ < 64 * kChunk ? kChunk : 32 * kChunk;
    const auto move_chunk = [&](std::size_t index, int) {
      const Bucket* const start = pages_.as<Bucket>() + index * chunk;
      for (const Bucket* from = start; from != start + chunk; ++from)
        for (int slot = 0; slot < kSlots; ++slot)
          if (const Key<Traits> key = from->key(slot); key.open)
            larger.as<Bucket>()[index_of(key, size)].merge(
                key, from->read(slot), from->worth[slot].load(kAcquire), proved_);
    };
    if (!threads.for_each(size_ / chunk, move_chunk, deadline, poll)) return;
    pages_ = std::move(larger);
    size_ = size;
  }

  void allow(std::size_t most_bytes) { most_bytes_ = most_bytes; }
  std::size_t bytes() const { return size_ * sizeof(Bucket); }

 private:
  static constexpr auto kAcquire = std::memory_order_acquire;
  static constexpr auto kRelease = std::memory_order_release;
  // As many as fit a cache line beside the version.
  static constexpr int kSlots =
      60 / (6 + sizeof(typename Traits::Letters) + 2 * sizeof(typename Traits::Cost));
  static constexpr std::size_t kFirstBuckets = 1 << 10, kLargeBuckets = 1 << 20;

  // Keeps a version odd during its life.
  struct WriteLock {
    REPRIEVE_INLINE explicit WriteLock(std::atomic<std::uint32_t>& locked) : version(locked) {
      while (!version.compare_exchange_weak(even, even + 1, kAcquire)) even &= ~1u;
    }
    REPRIEVE_INLINE ~WriteLock() { version.store(even + 2, kRelease); }

    std::atomic<std::uint32_t>& version;
    std::uint32_t even = version.load(kAcquire) & ~1u;
  };

  struct alignas(64) Bucket {
    std::atomic<std::uint32_t> version;  // Odd during a write.
    std::atomic<std::uint8_t> worth[kSlots], letter[kSlots];
    std::atomic<std::uint32_t> word_and_lives[kSlots];
    std::atomic<typename Traits::Letters> open[kSlots];
    std::atomic<typename Traits::Cost> low[kSlots], high[kSlots];

    REPRIEVE_INLINE Key<Traits> key(int slot) const {
      return {open[slot].load(kAcquire), word_and_lives[slot].load(kAcquire)};
    }

    REPRIEVE_INLINE Bounds<Traits> read(int slot) const {
      return {low[slot].load(kAcquire), high[slot].load(kAcquire), letter[slot].load(kAcquire)};
    }

    REPRIEVE_INLINE int slot_of(Key<Traits> wanted) const {
      int found = -1;
      for (int slot = 0; slot < kSlots; ++slot) found = key(slot) == wanted ? slot : found;
      return found;
    }

    REPRIEVE_INLINE bool merge(Key<Traits> key, Bounds<Traits> bounds, std::uint8_t new_worth,
                               bool proved) {
      int slot = slot_of(key);
      const bool added = slot < 0;
      if (added) {
        slot = 0;
        for (int other = 1; other < kSlots; ++other)
          slot = worth[other].load(kAcquire) < worth[slot].load(kAcquire) ? other : slot;
        open[slot].store(key.open, kRelease);
        word_and_lives[slot].store(key.word_and_lives, kRelease);
      } else {
        bounds.tighten(read(slot), proved);
        new_worth = std::max(new_worth, worth[slot].load(kAcquire));
      }
      low[slot].store(bounds.low, kRelease);
      high[slot].store(bounds.high, kRelease);
      letter[slot].store(bounds.letter, kRelease);
      worth[slot].store(new_worth, kRelease);
      return added;
    }
  };
  static_assert(sizeof(Bucket) == 64, "a probe should touch one cache line");

  static REPRIEVE_INLINE std::size_t index_of(Key<Traits> key, std::size_t size) {
    return (key.hash() >> 32) * size >> 32;
  }

  REPRIEVE_INLINE Bucket& bucket(Key<Traits> key) const {
    return pages_.as<Bucket>()[index_of(key, size_)];
  }

  // The old and the new table exist side by side for a moment, and must fit together.
  std::size_t next_size() const {
    const std::size_t most = std::min<std::size_t>(most_bytes_ / sizeof(Bucket), 1u << 31);
    if (size_ < kLargeBuckets && 5 * size_ <= most) return 4 * size_;
    return 3 * size_ <= most ? 2 * size_ : size_;
  }

  Pages pages_{kFirstBuckets * sizeof(Bucket)};
  std::size_t size_ = kFirstBuckets, most_bytes_;
  const bool proved_;
  alignas(64) std::atomic<std::size_t> added_{0};
};

}  // namespace reprieve
