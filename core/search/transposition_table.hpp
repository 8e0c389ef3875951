// Bounds on the positions seen so far, shared by all threads.
//
// An entry holds its whole key, so positions never collide, and each bucket is a sequence lock,
// so an entry never tears. A full table forgets its cheapest entries, which only costs time.
#pragma once

#include <algorithm>
#include <atomic>

#include "support/bits.hpp"
#include "support/crew.hpp"
#include "support/pages.hpp"
#include "support/problem.hpp"

namespace reprieve {

// A position is exactly the words that agree with its first word on every letter not `open`.
template <class Width>
struct Key {
  typename Width::Letters open;  // Never empty, so an empty slot matches no key.
  std::uint32_t word_and_lives;

  REPRIEVE_INLINE std::uint64_t hash() const {
    const std::uint64_t mixed = open * 0x9E3779B97F4A7C15 + word_and_lives * 0xC2B2AE3D27D4EB4F;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
  }
};

constexpr std::uint8_t kNoLetter = 255;

template <class Width>
struct Bounds {
  typename Width::Cost low = 0, high = Width::kUnknown;
  std::uint8_t letter = kNoLetter;  // A guess that reaches `high`.

  REPRIEVE_INLINE bool is_exact() const { return low == high; }

  REPRIEVE_INLINE void tighten(const Bounds& other) {
    if (other.high <= high) high = other.high, letter = other.letter;
    lift(other.low);
  }

  // Only a search of limited breadth could pass the upper bound.
  REPRIEVE_INLINE void lift(typename Width::Cost floor) {
    low = std::min(std::max(low, floor), high);
  }
};

template <class Width>
class Table {
 public:
  // It starts small, and grows on demand.
  explicit Table(std::size_t most_bytes)
      : pages_(kFirstBuckets * sizeof(Bucket)), size_(kFirstBuckets), most_bytes_(most_bytes) {}

  REPRIEVE_INLINE void prefetch(Key<Width> key) const { __builtin_prefetch(&bucket(key)); }

  // Fills `found` and returns true if the key is here.
  REPRIEVE_INLINE bool find(Key<Width> key, Bounds<Width>& found) const {
    const Bucket& here = bucket(key);
    for (;;) {
      const std::uint32_t version = here.version.load(kAcquire);
      const int slot = here.slot_of(key);
      if (slot < 0) return false;
      const Bounds<Width> bounds = here.read(slot);
      if (version % 2 == 0 && version == here.version.load(kAcquire)) return found = bounds, true;
    }
  }

  // Merges `bounds` with what is known. `worth` ranks entries by the effort that they save.
  // Returns whether the key is new.
  REPRIEVE_INLINE bool store(Key<Width> key, Bounds<Width> bounds, std::uint8_t worth) {
    return bucket(key).store(key, bounds, worth);
  }

  void note_added(std::size_t keys) { added_.fetch_add(keys, std::memory_order_relaxed); }

  bool should_grow() const {
    return added_.load(std::memory_order_relaxed) > size_ * kSlots * 2 / 3 && next_size() > size_;
  }

  // Moves to a larger table, unless the deadline comes first. Nothing else may run meanwhile.
  void grow(Crew& crew, Clock::time_point deadline, const std::function<void()>& poll) {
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
          if (const Key<Width> key = from->key(slot); key.open)
            larger.as<Bucket>()[index_of(key, size)].merge(key, from->read(slot),
                                                           from->worth[slot].load(kAcquire));
    };
    if (!crew.for_each(size_ / chunk, move_chunk, deadline, poll)) return;
    pages_ = std::move(larger);
    size_ = size;
  }

  std::size_t bytes() const { return size_ * sizeof(Bucket); }

 private:
  static constexpr auto kAcquire = std::memory_order_acquire;
  static constexpr auto kRelease = std::memory_order_release;
  static constexpr int kSlots = Width::kWeighted ? 2 : 3;
  static constexpr std::size_t kFirstBuckets = 1 << 10, kLargeBuckets = 1 << 20;

  struct alignas(64) Bucket {
    std::atomic<std::uint32_t> version;  // Odd during a write.
    std::atomic<std::uint8_t> worth[kSlots], letter[kSlots];
    std::atomic<std::uint32_t> word_and_lives[kSlots];
    std::atomic<typename Width::Letters> open[kSlots];
    std::atomic<typename Width::Cost> low[kSlots], high[kSlots];

    REPRIEVE_INLINE Key<Width> key(int slot) const {
      return {open[slot].load(kAcquire), word_and_lives[slot].load(kAcquire)};
    }

    REPRIEVE_INLINE Bounds<Width> read(int slot) const {
      return {low[slot].load(kAcquire), high[slot].load(kAcquire), letter[slot].load(kAcquire)};
    }

    REPRIEVE_INLINE int slot_of(Key<Width> wanted) const {
      int found = -1;
      for (int slot = 0; slot < kSlots; ++slot) {
        const Key<Width> held = key(slot);
        const auto differs =
            (held.open ^ wanted.open) | (held.word_and_lives ^ wanted.word_and_lives);
        found = differs ? found : slot;
      }
      return found;
    }

    REPRIEVE_INLINE bool store(Key<Width> key, Bounds<Width> bounds, std::uint8_t new_worth) {
      std::uint32_t even = version.load(kAcquire) & ~1u;
      while (!version.compare_exchange_weak(even, even + 1, kAcquire)) even &= ~1u;
      const bool added = merge(key, bounds, new_worth);
      version.store(even + 2, kRelease);
      return added;
    }

    REPRIEVE_INLINE bool merge(Key<Width> key, Bounds<Width> bounds, std::uint8_t new_worth) {
      int slot = slot_of(key);
      const bool added = slot < 0;
      if (added) {
        slot = 0;
        for (int other = 1; other < kSlots; ++other)
          slot = worth[other].load(kAcquire) < worth[slot].load(kAcquire) ? other : slot;
        open[slot].store(key.open, kRelease);
        word_and_lives[slot].store(key.word_and_lives, kRelease);
      } else {
        bounds.tighten(read(slot));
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

  static REPRIEVE_INLINE std::size_t index_of(Key<Width> key, std::size_t size) {
    return (key.hash() >> 32) * size >> 32;
  }

  REPRIEVE_INLINE Bucket& bucket(Key<Width> key) const {
    return pages_.as<Bucket>()[index_of(key, size_)];
  }

  // The old and the new table exist side by side for a moment, and must fit together.
  std::size_t next_size() const {
    const std::size_t most = std::min<std::size_t>(most_bytes_ / sizeof(Bucket), 1u << 31);
    if (size_ < kLargeBuckets && 5 * size_ <= most) return 4 * size_;
    return 3 * size_ <= most ? 2 * size_ : size_;
  }

  Pages pages_;
  std::size_t size_, most_bytes_;
  alignas(64) std::atomic<std::size_t> added_{0};
};

}  // namespace reprieve
