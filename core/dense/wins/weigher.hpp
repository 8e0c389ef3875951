// What is lost with no lives: the weight of the words that are left.
#pragma once

#include "layout.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

class Weigher {
 public:
  Weigher(const Words& words, const LaneOrder& lanes, int rare_count)
      : words_(words), lanes_(lanes), weights_(bit<std::size_t>(rare_count) * sizeof(Weight)) {}

  // Fills the blocks of a layer for those words of the set that hold none of the letters `missed`.
  // A block is the one without its rarest letter, less the few words that only this rules out.
  template <int kDigits>
  void weigh(const Set& set, Letters own, Letters missed, const Shape& shape, const Layer& layer,
             LaneBytes* blocks) {
    using Sum = Costs<kDigits>;
    Sum total{};
    for (int letter = kLaneLetters; letter < count(own); ++letter)
      holders_[letter - kLaneLetters].clear();
    for (Letters letters : merge(set, own, missed)) {
      const Weight weight = std::exchange(weights_.as<Weight>()[letters], 0);
      total = total.plus(Sum::all(weight).only(load(&lanes_.lacking(letters % kLanes))));
      for (int letter : Members(layer.blocks > 1 ? letters >> kLaneLetters : 0))
        holders_[letter].push_back({letters, Weight(0 - weight)});
    }
    total.put(blocks);
    for (Block block : Blocks{shape.blocks(layer).first + 1, shape.blocks(layer).last}) {
      const Letters others = block.upper & (block.upper - 1);
      Sum left = Sum::at(blocks + shape.index(others) * kDigits);
      for (const Holder& holder : holders_[lowest(Letters{block.upper})]) {
        const Weight still_here = Weight(holder.letters >> kLaneLetters & others ? 1 : 0) - 1;
        const Sum change = Sum::all(holder.minus_weight & still_here);
        left = left.plus(change.only(load(&lanes_.lacking(holder.letters % kLanes))));
      }
      left.put(blocks + block.index * kDigits);
    }
  }

 private:
  struct Holder {
    Letters letters;
    Weight minus_weight;
  };

  // Adds up the weights of words with the same own letters, and lists those.
  Span<Letters> merge(const Set& set, Letters own, Letters missed) {
    if (merged_.size() <= set.size) merged_.resize(set.size + 1);
    Letters* next = merged_.data();
    for (Word word : set.words()) {
      const Letters letters = packed(words_.letters(word), own);
      const Weight added =
          words_.weight(word) & (Weight(words_.letters(word) & missed ? 1 : 0) - 1);
      Weight& weight = weights_.as<Weight>()[letters];
      *next = letters;
      next += (weight == 0) & (added != 0);
      weight += added;
    }
    return {merged_.data(), next};
  }

  const Words& words_;
  const LaneOrder& lanes_;
  Pages weights_;  // By own letters. All are 0 between calls.
  std::vector<Letters> merged_;
  std::array<std::vector<Holder>, kMostRareLetters - kLaneLetters> holders_;  // By upper letter.
};

}  // namespace wins
REPRIEVE_TARGET_END
