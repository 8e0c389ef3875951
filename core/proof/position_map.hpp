// Two numbers for each position, in a table that grows to a cap and then forgets small positions.
#pragma once

#include <utility>

#include "positions.hpp"

namespace reprieve::proof {

class PositionMap {
 public:
  struct Entry {
    Letters splitting;  // None in an empty slot.
    std::uint32_t first;
    std::uint16_t lives, worth;
    Cost low, other;
  };

  explicit PositionMap(std::size_t memory) : memory_(memory) { resize(kLeastSlots); }

  const Entry* find(const Position& at) const {
    const Entry key = key_of(at);
    const Entry* const entry = slot_for(key);
    return is_same(*entry, key) ? entry : nullptr;
  }

  void keep(const Position& at, Cost low, Cost other) {
    Entry entry = key_of(at);
    entry.low = low, entry.other = other;
    put(entry);
    // The old table and the new one must fit together.
    if (used_ > slots_ / 2 && 3 * slots_ * sizeof(Entry) <= memory_) resize(2 * slots_);
  }

 private:
  static constexpr std::size_t kLeastSlots = 1 << 10, kBucket = 8;

  static Entry key_of(const Position& at) {
    const auto worth = std::min<Cost>(Cost{at.size} * at.lives * at.lives, 0xffff);
    return {at.splitting, at.words[0], std::uint16_t(at.lives), std::uint16_t(worth), 0, 0};
  }

  static bool is_same(const Entry& one, const Entry& other) {
    return one.splitting == other.splitting && one.first == other.first && one.lives == other.lives;
  }

  // The key's own slot, or else an empty one, or else the one that is worth least.
  Entry* slot_for(const Entry& key) const {
    const std::uint64_t hash = scramble(key.splitting, key.first << 7 | key.lives) >> 32;
    Entry* least = nullptr;
    for (std::size_t step = 0; step < kBucket; ++step) {
      Entry* const entry = pages_.as<Entry>() + ((hash + step) & (slots_ - 1));
      if (!entry->splitting || is_same(*entry, key)) return entry;
      if (!least || entry->worth < least->worth) least = entry;
    }
    return least;
  }

  void put(const Entry& entry) {
    Entry* const slot = slot_for(entry);
    used_ += !slot->splitting;
    *slot = entry;
  }

  void resize(std::size_t slots) {
    const Pages old = std::exchange(pages_, Pages(slots * sizeof(Entry)));
    const std::size_t old_slots = std::exchange(slots_, slots);
    used_ = 0;
    for (std::size_t index = 0; index < old_slots; ++index)
      if (const Entry& entry = old.as<Entry>()[index]; entry.splitting) put(entry);
  }

  const std::size_t memory_;
  Pages pages_;
  std::size_t slots_ = 0, used_ = 0;
};

}  // namespace reprieve::proof
