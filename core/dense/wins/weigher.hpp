// What is lost with no lives: the weight of the words that are left.
#pragma once

#include "layout.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

// Then: entry R of `blocks`, for each R of at most `spare` letters, is the weight of the words of
// the set that hold no letter of R or of `missed`.
//
// At first a block has the words that hold all of its upper letters. Then one letter after another
// changes sides: the words that lack it are those that may hold it, less those that do.
template <class Sum>
void weigh(const Words& words, const Layout& layout, const Set& set, Rare own, Letters missed,
           int spare, Sum* blocks) {
  const Shape& shape = layout.shape(own);
  const BitPacker<3> packed(own);
  std::memset(blocks, 0, shape.layer(spare).blocks * sizeof(Sum));
  Sum total{};
  for (Word word : set.words()) {
    if (words.letters(word) & missed) continue;
    const Rare letters = packed(Rare(words.letters(word))), upper = letters >> kLaneLetters;
    const Sum weight =
        Sum::all(words.weight(word)).only(layout.lane_order.lacking(letters % kLanes));
    total = total + weight;
    for (Rare some = spare ? upper : 0; some; some = (some - 1) & upper)
      if (count(some) <= spare) blocks[shape.index(some)] = blocks[shape.index(some)] + weight;
  }
  blocks[0] = total;
  for (int letter = 0; spare > 0 && letter < count(own) - kLaneLetters; ++letter) {
    const std::uint32_t* with = shape.with(letter);
    for (const Block& block : shape.blocks(shape.layer(spare - 1), bit<Rare>(letter)))
      blocks[*with] = blocks[block.index] - blocks[*with], ++with;
  }
}

}  // namespace wins
REPRIEVE_TARGET_END
