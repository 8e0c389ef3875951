// What the search has found out beyond the tables, shared by the threads. It forgets when full.
#pragma once

#include <algorithm>
#include <atomic>
#include <thread>

#include "support/bits.hpp"
#include "support/pages.hpp"

namespace reprieve::misses {

// A bucket and the tag of an entry together spell out its key, so two keys never collide.
class BoundCache {
 public:
  struct Entry {
    std::int64_t low = 0;  // The position costs at least this, and just this if it is exact.
    bool is_exact = false;
    bool is_busy = false;  // A thread is working on it. This steers effort only.
  };

  // Every key is below `keys`, and no entry is above `most_cost`.
  BoundCache(std::size_t bytes, std::uint64_t keys, std::int64_t most_cost)
      : size_(std::clamp<std::size_t>(bytes / kBucketBytes, 1, 0xFFFFFFFF)),
        is_compact_(keys / size_ <= 0xFFFFFFFF && most_cost <= 0xFFFFFFFF),
        buckets_(size_ * kBucketBytes) {}

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of<std::uint32_t>(key), 1); }

  Entry read(std::uint64_t key) const {
    return is_compact_ ? bucket_of<std::uint32_t>(key).read(std::uint32_t(key / size_))
                       : bucket_of<std::uint64_t>(key).read(key / size_);
  }

  // The entries that took least `work`, a logarithm, are the first to be forgotten.
  void write(std::uint64_t key, Entry entry, int work) {
    is_compact_ ? bucket_of<std::uint32_t>(key).write(std::uint32_t(key / size_), entry, work)
                : bucket_of<std::uint64_t>(key).write(key / size_, entry, work);
  }

 private:
  static constexpr std::size_t kBucketBytes = 64;

  struct Lock {
    explicit Lock(std::atomic<bool>& flag) : is_locked(flag) {
      while (is_locked.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
    }
    ~Lock() { is_locked.store(false, std::memory_order_release); }

    std::atomic<bool>& is_locked;
  };

  // An empty slot is an entry of no use, for the tag 0.
  template <class Word>
  struct alignas(kBucketBytes) Bucket {
    static constexpr int kSlots = (kBucketBytes - 1) / (2 * sizeof(Word) + 1);

    struct State {
      std::uint8_t work : 6, is_exact : 1, is_busy : 1;
    };

    Entry read(Word tag) {
      const Lock lock(is_locked);
      const auto slot = std::find(tags, tags + kSlots, tag) - tags;
      if (slot == kSlots) return {};
      return {std::int64_t(lows[slot]), bool(states[slot].is_exact), bool(states[slot].is_busy)};
    }

    void write(Word tag, Entry entry, int work) {
      const Lock lock(is_locked);
      auto slot = std::find(tags, tags + kSlots, tag) - tags;
      if (slot == kSlots) {
        const auto by_work = [](State one, State other) { return one.work < other.work; };
        slot = std::min_element(states, states + kSlots, by_work) - states;
        tags[slot] = tag, lows[slot] = 0, states[slot] = {};
      }
      lows[slot] = std::max(lows[slot], Word(entry.low));
      State& state = states[slot];
      state.work = std::max<int>(state.work, work + 1);
      state.is_exact |= entry.is_exact;
      state.is_busy = entry.is_busy;
    }

    Word tags[kSlots], lows[kSlots];
    State states[kSlots];
    std::atomic<bool> is_locked;
  };

  template <class Word>
  Bucket<Word>& bucket_of(std::uint64_t key) const {
    static_assert(sizeof(Bucket<Word>) == kBucketBytes);
    const std::size_t index = key % size_ + ((scramble(key / size_) >> 32) * size_ >> 32);
    return buckets_.as<Bucket<Word>>()[index < size_ ? index : index - size_];
  }

  const std::size_t size_;
  const bool is_compact_;
  Pages buckets_;
};

}  // namespace reprieve::misses
