// The fewest misses, in all or at worst, from every position of a list of short words.
//
// A position is a board and a set of missed letters, and each board has a table indexed by that
// set. The letters are renumbered so that its bits fall into three parts:
//   lane letters    pick a lane of a vector,
//   middle letters  pick a vector of a block,
//   high letters    pick a block.
// A block leaves out the middle letters that none of its words holds, and stands in for the blocks
// that differ from it only by such high letters. The commonest and the rarest letters are high,
// because missing the common ones is what makes the rare ones vanish.
#pragma once

#include <cstdint>
#include <vector>

#include "dense/tables.hpp"
#include "support/bits.hpp"
#include "support/pages.hpp"
#include "support/problem.hpp"

namespace reprieve {

// The bits of `value` that `mask` picks, packed together.
inline std::uint32_t extract_bits(std::uint32_t value, std::uint32_t mask) {
  std::uint32_t packed = 0;
  int next = 0;
  for (int index : Members(mask)) packed |= (value >> index & 1) << next++;
  return packed;
}

class DenseValues final : public DenseTables {
 public:
  static constexpr int kMiddleLetters = 8;
  static constexpr std::size_t kUnit = 32;  // Blocks start at multiples of this many bytes.

  struct Block {
    std::uint32_t start = 0;  // In units.
    std::uint8_t middle = 0;  // The middle letters that index it.
    std::uint8_t width = 0;   // Bytes in a value; 0 if every value is 0 and nothing is stored.
  };

  struct Answer {
    int letter;
    std::uint32_t places, board;
  };

  // A board that two words or more fit.
  struct Board {
    std::uint32_t revealed = 0, high = 0;  // `high`: the high letters of its words, shifted down.
    std::vector<std::uint32_t> words;
    std::vector<Answer> answers;  // The hits that lead to other such boards, by letter.
    std::size_t first_block = 0;

    std::size_t blocks() const { return std::size_t{1} << count(high); }
  };

  // Whether the tables can index these words, and are likely to beat the search.
  static bool suits(const Problem& problem, Method method);

  // Finds the boards. The tables are not allocated yet.
  DenseValues(const Problem& problem, int lane_letters);

  std::optional<std::int64_t> cost(std::uint32_t first, std::uint64_t open,
                                   int lives) const override {
    const std::int64_t misses = misses_of(first, std::uint32_t(open));
    return is_worst_case_ ? misses >= lives : misses;
  }

  const int lane_letters, low_letters;
  std::vector<std::uint32_t> letters;  // By word, renumbered.
  std::vector<Board> boards;           // The blank board, then by the number of letters revealed.
  std::size_t block_count = 0;
  Pages blocks, values;

 private:
  void renumber(const Problem& problem);
  void find_boards();
  std::int64_t misses_of(std::uint32_t word, std::uint32_t open) const;
  std::uint32_t places_of(std::uint32_t word, int letter) const;

  const int length_;
  const bool is_worst_case_;
  std::vector<int> number_;             // By the problem's letter number.
  std::vector<std::uint8_t> spelling_;  // Renumbered.
};

}  // namespace reprieve
