// Two numbers for each position, in a table that grows to a cap and then forgets small positions.
#pragma once

#include <utility>

#include "positions.hpp"

namespace reprieve::proof {

class Notes {
 public:
  struct Note {
    Letters splitting;  // None in an empty slot.
    std::uint32_t first;
    std::uint16_t lives, worth;
    Cost low, other;
  };

  explicit Notes(std::size_t memory) : memory_(memory) { resize(kLeastSlots); }

  const Note* find(const Position& at) const {
    const Note key = key_of(at);
    const Note* const note = slot_for(key);
    return is_same(*note, key) ? note : nullptr;
  }

  void keep(const Position& at, Cost low, Cost other) {
    Note note = key_of(at);
    note.low = low, note.other = other;
    put(note);
    // The old table and the new one must fit together.
    if (used_ > slots_ / 2 && 3 * slots_ * sizeof(Note) <= memory_) resize(2 * slots_);
  }

 private:
  static constexpr std::size_t kLeastSlots = 1 << 10, kBucket = 8;

  static Note key_of(const Position& at) {
    const auto worth = std::min<Cost>(Cost{at.size} * at.lives * at.lives, 0xffff);
    return {at.splitting, at.words[0], std::uint16_t(at.lives), std::uint16_t(worth), 0, 0};
  }

  static bool is_same(const Note& one, const Note& other) {
    return one.splitting == other.splitting && one.first == other.first && one.lives == other.lives;
  }

  // The key's own slot, or else an empty one, or else the one that is worth least.
  Note* slot_for(const Note& key) const {
    std::uint64_t hash = key.splitting * 0x9e3779b97f4a7c15 + (key.first << 7 | key.lives);
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93 >> 32;
    Note* least = nullptr;
    for (std::size_t step = 0; step < kBucket; ++step) {
      Note* const note = pages_.as<Note>() + ((hash + step) & (slots_ - 1));
      if (!note->splitting || is_same(*note, key)) return note;
      if (!least || note->worth < least->worth) least = note;
    }
    return least;
  }

  void put(const Note& note) {
    Note* const slot = slot_for(note);
    used_ += !slot->splitting;
    *slot = note;
  }

  void resize(std::size_t slots) {
    const Pages old = std::exchange(pages_, Pages(slots * sizeof(Note)));
    const std::size_t old_slots = std::exchange(slots_, slots);
    used_ = 0;
    for (std::size_t index = 0; index < old_slots; ++index)
      if (const Note& note = old.as<Note>()[index]; note.splitting) put(note);
  }

  const std::size_t memory_;
  Pages pages_;
  std::size_t slots_ = 0, used_ = 0;
};

}  // namespace reprieve::proof
