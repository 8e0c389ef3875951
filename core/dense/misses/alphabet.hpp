// The part that each letter plays in the index of a table. From the lowest bit up:
//   lane letters    pick a lane of a vector,
//   rare letters    pick a vector of a block, and neighbours among them may share one bit,
//   common letters  pick a block.
#pragma once

#include <array>

#include "boards.hpp"
#include "support/bits.hpp"

namespace reprieve::misses {

class Alphabet {
 public:
  static constexpr int kMostLetters = 42, kMostRare = 26;

  // At most so many letters are rare. They are ordered so as to merge into `runs` runs that are
  // used about equally, as the most used run does most harm to the floors.
  struct Parts {
    int lane_letters, rare_letters, runs;
  };

  Alphabet(const Problem& problem, Parts parts);

  std::uint32_t rare_of(Letters letters) const {
    return std::uint32_t((letters & rare) >> rare_shift);
  }

  // Parts some rare letters into at most `most` runs, and returns the first letter of each.
  // With fewer letters or more runs, no two letters share a run that did not before.
  std::uint32_t leaders(std::uint32_t present, int most) const {
    if (count(present) <= most) return present;
    for (int merges = count(present) - most;; ++merges) {
      // A carry takes each cut up to the next letter that is present.
      const std::uint32_t cuts = cuts_[merges];
      const std::uint32_t found = (cuts | (~present + (cuts & ~present))) & present;
      if (count(found) <= most) return found;
    }
  }

  std::vector<int> number;  // By the problem's letter number.
  int rare_shift, common_shift;
  Letters rare;

 private:
  void order_merges(std::vector<int> uses, std::uint32_t walls);

  std::array<std::uint32_t, kMostRare> cuts_{};  // Where runs start, after so many merges.
};

// The letters of `present` in the run that holds `letter`.
REPRIEVE_INLINE std::uint32_t run_of(int letter, std::uint32_t leaders, std::uint32_t present) {
  const std::uint32_t up_to = (2u << letter) - 1, later = leaders & ~up_to;
  return present & ((later & -later) - bit<std::uint32_t>(highest(leaders & up_to)));
}

}  // namespace reprieve::misses
