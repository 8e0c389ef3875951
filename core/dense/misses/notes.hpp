// What the proof has found out beyond the tables, shared by the threads. It forgets when full.
#pragma once

#include <algorithm>
#include <atomic>
#include <thread>

#include "support/pages.hpp"

namespace reprieve::misses {

class Notes {
 public:
  struct Note {
    std::int64_t low = 0;
    bool is_exact = false;
    bool is_busy = false;  // A thread is working on it. This steers effort only.
  };

  explicit Notes(std::size_t bytes)
      : size_(std::clamp<std::size_t>(bytes / sizeof(Bucket), 1, 0xFFFFFFFF)),
        buckets_(size_ * sizeof(Bucket)) {}

  std::size_t bytes() const { return size_ * sizeof(Bucket); }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of(key), 1); }

  // No key is 0.
  Note read(std::uint64_t key) const {
    Bucket& bucket = bucket_of(key);
    const Lock lock(bucket);
    for (int slot = 0; slot < kSlots; ++slot)
      if (bucket.keys[slot] == key)
        return {bucket.lows[slot], bucket.is_exact[slot], bucket.is_busy[slot]};
    return {};
  }

  // The notes that took least `work`, a logarithm, are the first to be forgotten.
  void write(std::uint64_t key, Note note, int work) {
    Bucket& bucket = bucket_of(key);
    const Lock lock(bucket);
    int slot = int(std::find(bucket.keys, bucket.keys + kSlots, key) - bucket.keys);
    if (slot == kSlots) {
      slot = int(std::min_element(bucket.work, bucket.work + kSlots) - bucket.work);
      bucket.keys[slot] = key;
      bucket.lows[slot] = bucket.work[slot] = bucket.is_exact[slot] = 0;
    }
    bucket.lows[slot] = std::max(bucket.lows[slot], note.low);
    bucket.work[slot] = std::max(bucket.work[slot], std::uint8_t(work + 1));
    bucket.is_exact[slot] |= note.is_exact;
    bucket.is_busy[slot] = note.is_busy;
  }

 private:
  static constexpr int kSlots = 3;

  struct alignas(64) Bucket {
    std::uint64_t keys[kSlots];
    std::int64_t lows[kSlots];
    std::uint8_t work[kSlots];
    bool is_exact[kSlots], is_busy[kSlots];
    std::atomic<bool> is_locked;
  };

  struct Lock {
    explicit Lock(Bucket& bucket) : is_locked(bucket.is_locked) {
      while (is_locked.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
    }
    ~Lock() { is_locked.store(false, std::memory_order_release); }

    std::atomic<bool>& is_locked;
  };

  Bucket& bucket_of(std::uint64_t key) const {
    key *= 0x9E3779B97F4A7C15;
    key = (key ^ key >> 32) * 0xD6E8FEB86659FD93;
    return buckets_.as<Bucket>()[(key >> 32) * size_ >> 32];
  }

  std::size_t size_;
  Pages buckets_;
};

}  // namespace reprieve::misses
