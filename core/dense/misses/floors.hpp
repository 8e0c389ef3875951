// The filled tables: a *floor*, or lower bound, for every position. For most it is the cost.
//
// Each board has a table, indexed by the letters missed as alphabet.hpp says. To halve a block, two
// neighbouring rare letters are merged into a *run*, which has one bit: all missed, or none.
// No entry is above the cost of its position. In a block with no merged letters it is that cost,
// unless the weights were scaled or a sum was capped.
#pragma once

#include <cstring>

#include "layout.hpp"
#include "support/pages.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

// The values of a board for one set of common letters missed.
struct Block {
  static constexpr std::size_t kMostStart = (1 << 29) - 1;

  std::uint32_t start : 29;
  std::uint32_t width : 3;  // Bytes in a value; 0 if every value is 0 and nothing is stored.
  std::uint32_t rare;       // The rare letters of its words.
  std::uint32_t leaders;    // The first letter of each run of them. A run has one bit of the index.
};

// The fewest bytes, of 1, 2 and 4, that hold a value.
REPRIEVE_INLINE int width_of(std::int64_t value) {
  return value <= 0xFF ? 1 : value <= 0xFFFF ? 2 : 4;
}

class Floors {
 public:
  struct Floor {
    std::int64_t cost;
    bool is_exact;
  };

  // The tables count in multiples of `scale`, with each weight rounded down.
  Floors(const Layout& layout, const Rules& rules, std::int64_t scale, std::size_t bytes)
      : layout(layout),
        rules_(rules),
        scale_(scale),
        blocks_(layout.blocks * sizeof(Block)),
        values_(bytes) {}

  Block* blocks(std::uint32_t board) const {
    return blocks_.as<Block>() + layout.shapes[board].first_block;
  }

  const Block& block(std::uint32_t board, Letters missed) const {
    return blocks(board)[layout.shapes[board].index(missed)];
  }

  // A block starts at a multiple of one byte for each lane.
  char* values(std::size_t start) const {
    return values_.as<char>() + (start << layout.alphabet.rare_shift);
  }

  Floor floor(std::uint32_t board, Letters missed) const {
    const Block found = block(board, missed);
    if (found.leaders == found.rare) {
      const std::int64_t cost = read(found, missed);
      return {cost, scale_ == 1 && cost != kCapped};
    }
    if (!rules_.uses(kFreeGuess)) return {0, false};
    // A run that is partly missed has no entry. The rest of it is guessed for free: being told
    // which group the word is in cannot hurt, and nor can leaving words out.
    const Letters rest = rest_of_runs(found, missed);
    std::int64_t cost = read(found, missed |= rest);
    if (rest == 0) return {cost, false};
    for (const Answer& answer : layout.boards.answers(board, rest)) {
      if (!(rest >> answer.letter & 1)) continue;
      const std::int64_t hit = read(block(answer.board, missed), missed);
      cost = rules_.count_misses ? cost + hit : std::max(cost, hit);
    }
    return {cost, false};
  }

  const Layout& layout;

 private:
  static constexpr std::int64_t kCapped = 0xFFFF;  // Where sums of two bytes stop.

  Letters rest_of_runs(Block block, Letters missed) const {
    const std::uint32_t touched = layout.alphabet.rare_of(missed) & block.rare;
    std::uint32_t runs = 0;
    for (int letter : Members(touched)) runs |= run_of(letter, block.leaders, block.rare);
    return Letters{runs ^ touched} << layout.alphabet.rare_shift;
  }

  template <class Value>
  static std::int64_t load(const char* from) {
    Value value;
    std::memcpy(&value, from, sizeof value);
    return value;
  }

  // A run counts as missed if its leader is.
  std::int64_t read(Block block, Letters missed) const {
    if (block.width == 0) return 0;
    const int shift = layout.alphabet.rare_shift;
    const std::uint32_t bits = block.leaders << shift | (bit<std::uint32_t>(shift) - 1);
    const char* const from =
        values(block.start) + pack_bits(std::uint32_t(missed), bits) * std::size_t(block.width);
    return scale_ * (block.width == 1   ? load<std::uint8_t>(from)
                     : block.width == 2 ? load<std::uint16_t>(from)
                                        : load<std::uint32_t>(from));
  }

  const Rules rules_;
  const std::int64_t scale_;
  Pages blocks_, values_;
};

}  // namespace misses
REPRIEVE_TARGET_END
