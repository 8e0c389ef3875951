// Which blocks each board has, and how many bits their rare letters get within a budget.
//
// A board has a block for each set of its common letters that may have been missed. Blocks that
// have the same words are filled once: as the one in which all that the words lack is missed.
//
// A block has at most as many runs as its board's *depth*. No board has less depth than one that
// leads to it, or more letters. So the runs of a later block lie within those of an earlier one.
#pragma once

#include <algorithm>
#include <cmath>

#include "alphabet.hpp"
#include "support/target.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {
using namespace reprieve::misses;

class Layout {
 public:
  static constexpr int kMostDepth = 13;

  struct Shape {
    std::uint16_t common = 0;  // From the first common letter on, which is at `shift`.
    std::uint8_t shift = 0;
    std::uint32_t first_block = 0;

    Letters letters() const { return Letters{common} << shift; }
    std::uint32_t blocks() const { return bit<std::uint32_t>(count(std::uint32_t{common})); }
    std::uint32_t index(Letters missed) const {
      return BitPacker<2>(common)(std::uint32_t(missed >> shift));
    }
  };

  // How fine the tables are.
  struct Resolution {
    std::vector<std::uint8_t> depths;    // By board: the most bits for the rare letters of a block.
    std::vector<std::uint32_t> vectors;  // By board.
    std::uint32_t most_vectors = 0;
    int most_depth = 1;
  };

  // Throws as Boards does.
  Layout(const Problem& problem, Alphabet::Parts parts, std::size_t most_bytes,
         const ThreadGroup& threads)
      : alphabet(problem, parts), boards(problem, alphabet.number, most_bytes, threads) {
    shapes.resize(boards.size());
    for (std::uint32_t board = 0; board < boards.size(); ++board) {
      Shape& shape = shapes[board];
      shape.shift = std::uint8_t(alphabet.common_shift);
      for (const Candidate& candidate : boards.candidates(board))
        shape.common |= std::uint16_t(Letters{candidate.hidden} >> shape.shift);
      shape.first_block = std::uint32_t(blocks);
      blocks += shape.blocks();
    }
    // The search names a position by its board, its letters and its lives.
    const bool has_names = highest(boards.size()) + problem.alphabet + highest(kMaxLetters) < 63;
    if (blocks > 0xFFFFFFFF || !has_names || bytes() > most_bytes) throw std::bad_alloc();
    block_counts_.resize(boards.size());
    std::vector<Letters> present;
    for (std::uint32_t board = 0; board < boards.size(); ++board) {
      threads.check();
      block_counts_[board] = count_blocks(board, present);
    }
  }

  std::size_t bytes() const {
    return boards.bytes() + boards.size() * (sizeof(Shape) + sizeof(BlockCounts));
  }

  // The letters of the words of each block.
  void find_letters(std::uint32_t board, std::vector<Letters>& present) const {
    const Shape shape = shapes[board];
    const std::uint32_t size = shape.blocks();
    present.assign(size, 0);
    for (const Candidate& candidate : boards.candidates(board))
      present[shape.index(~Letters{candidate.hidden})] |= candidate.hidden;
    for (std::uint32_t step = 1; step < size; step *= 2)
      for (std::uint32_t start = 0; start < size; start += 2 * step)
        for (std::uint32_t index = start; index < start + step; ++index)
          present[index] |= present[index + step];
  }

  // Gives each board its part of `allowance`, in vectors, but no less depth than a board that
  // leads to it. Boards with more words get more, and so do the fuller ones, where games end.
  Resolution resolution(double allowance) const {
    constexpr double kPerLevel = 2.2;
    Resolution resolution{std::vector<std::uint8_t>(boards.size(), 1), {}};
    std::uint32_t board = 0;
    for (std::uint32_t end : boards.level_ends()) {
      for (; board < end; ++board) {
        std::uint8_t& depth = resolution.depths[board];
        const BlockCounts& counts = block_counts_[board];
        while (depth < counts.most_rare && counts.vectors(depth + 1) <= allowance * counts.claim)
          ++depth;
        resolution.vectors.push_back(counts.vectors(depth));
        resolution.most_vectors = std::max(resolution.most_vectors, resolution.vectors.back());
        resolution.most_depth =
            std::max<int>(resolution.most_depth, std::min(depth, counts.most_rare));
        for (const Answer& answer : boards.answers(board))
          resolution.depths[answer.board] = std::max(resolution.depths[answer.board], depth);
      }
      allowance *= kPerLevel;
    }
    return resolution;
  }

  const Alphabet alphabet;
  const Boards boards;
  std::vector<Shape> shapes;  // By board.
  std::size_t blocks = 0;

 private:
  struct BlockCounts {
    std::uint16_t blocks[kMostDepth + 1];  // By their rare letters.
    std::uint8_t most_rare;
    float claim;

    std::uint32_t vectors(int depth) const {
      std::uint32_t sum = 0;
      for (int rare = 0; rare <= most_rare; ++rare)
        sum += std::uint32_t{blocks[rare]} << std::min(rare, depth);
      return sum;
    }
  };

  BlockCounts count_blocks(std::uint32_t board, std::vector<Letters>& present) const {
    constexpr float kClaimPower = 0.66f;
    find_letters(board, present);
    const auto rare_in = [&](std::uint32_t index) REPRIEVE_TARGET {
      return std::min(count(present[index] & alphabet.rare), kMostDepth);
    };
    BlockCounts counts{{},
                       std::uint8_t(rare_in(0)),
                       std::pow(float(boards.candidates(board).size()), kClaimPower)};
    for (std::uint32_t index = 0; index < present.size(); ++index)
      if (present[index] && shapes[board].index(~present[index]) == index)
        ++counts.blocks[rare_in(index)];
    return counts;
  }

  std::vector<BlockCounts> block_counts_;
};

}  // namespace misses
REPRIEVE_TARGET_END
