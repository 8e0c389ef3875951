// A hash table from 64-bit keys to numbers, which start at zero.
#pragma once

#include <vector>

#include "basics.hpp"

namespace reprieve::model {

class IntMap {
 public:
  struct Entry {
    std::uint64_t key;
    std::uint32_t value;
  };

  explicit IntMap(std::size_t most_keys) : slots_(most_keys * 3 / 2 + 1) {}

  std::uint32_t& operator[](std::uint64_t key) {
    std::size_t at = (mix(0, key) >> 32) * slots_.size() >> 32;
    while (slots_[at] != 0 && entries[slots_[at] - 1].key != key)
      at = at + 1 < slots_.size() ? at + 1 : 0;
    if (slots_[at] == 0) {
      entries.push_back({key, 0});
      slots_[at] = std::uint32_t(entries.size());
    }
    return entries[slots_[at] - 1].value;
  }

  std::vector<Entry> entries;

 private:
  std::vector<std::uint32_t> slots_;  // One more than an entry's index, or zero.
};

}  // namespace reprieve::model
