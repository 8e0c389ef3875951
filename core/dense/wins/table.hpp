// The costs of one set S. Its *own* letters are the rare ones that are open in it.
//
// For a subset R of those, entry (R, k) is loss(S, R, k): the least weight that k lives lose of the
// words of S that hold no letter of R. Each miss took a life, so it exists only where |R| + k is at
// most the lives of S. There is a *layer* for each k, and in it each digit is stored by itself.
#pragma once

#include "layout.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

constexpr int kMostDigits = sizeof(Weight);

// No cost of a set, or of a guess in it, is above its weight.
inline int digits_of(Weight weight) { return highest(weight | 1) / 8 + 1; }

struct Table {
  const std::uint8_t* data;  // A vector beyond its end can be read.
  Rare own;                  // The set's open rare letters.
  std::uint8_t most_lives;   // With k lives, this less k of them may have been missed.
  std::uint8_t begin, end;   // The lives that have layers. With more, nothing is lost.
  std::uint8_t digits;

  const Layer& layer(const Shape& shape, int lives) const {
    return shape.layer(most_lives - lives);
  }

  std::size_t bytes_before(const Shape& shape, int lives) const {
    const std::size_t later = lives > most_lives ? 0 : layer(shape, lives).entries_up_to;
    return (layer(shape, begin).entries_up_to - later) * digits;
  }

  // The same without its layers for fewer lives. It must have one for these.
  Table from(const Shape& shape, int lives) const {
    Table rest = *this;
    rest.data += bytes_before(shape, lives);
    rest.begin = std::uint8_t(lives);
    return rest;
  }

  Weight cost(const Layout& layout, Rare missed, int lives) const {
    if (lives >= end) return 0;
    const Shape& shape = layout.shape(own);
    const Rare subset = pack_bits(missed, own);
    const std::uint8_t* const entry = from(shape, lives).data +
                                      layer(shape, lives).offsets[subset >> kLaneLetters] +
                                      layout.lane_order.lane(subset % kLanes);
    Weight cost = 0;
    for (int digit = 0; digit < digits; ++digit)
      cost |= Weight{entry[digit * layer(shape, lives).entries]} << 8 * digit;
    return cost;
  }
};

}  // namespace wins
REPRIEVE_TARGET_END
