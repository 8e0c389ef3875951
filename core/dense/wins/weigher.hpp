// What is lost with no lives: the weight of the words that are left.
#pragma once

#include "layout.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

class Weigher {
 public:
  Weigher(const Words& words, const LaneOrder& order, int rare_count)
      : words_(words), order_(order), weights_(bit<std::size_t>(rare_count) * sizeof(Weight)) {}

  // Then: entry R of `blocks`, for each R of the layer, is the weight W(R) of the words of the set
  // that hold no letter of R or of `missed`.
  //
  // The first block is summed word by word. A later one follows from those before it, and from the
  // few words that hold its rarest upper letter a, or in a large set its rarest two, a and b:
  //   W(R + a)     = W(R)                       - the words of W(R) that hold a
  //   W(R + a + b) = W(R + a) + W(R + b) - W(R) + the words of W(R) that hold both
  template <class Sum>
  void weigh(const Set& set, Letters own, Letters missed, const Shape& shape, const Layer& layer,
             Sum* blocks) {
    const int upper = std::max(count(own) - kLaneLetters, 0);
    const bool by_pairs = set.size >= kFewestForPairs && int(layer.blocks) > 1 + upper;
    for (int letter = 0; letter < upper; ++letter)
      for (int other = letter; other < (by_pairs ? upper : letter + 1); ++other)
        holders_[letter][other].clear();

    Sum total{};
    for (Letters letters : merge(set, own, missed)) {
      const Weight weight = std::exchange(weights_.as<Weight>()[letters], 0);
      total = total + Sum::all(weight).only(order_.lacking(letters % kLanes));
      Letters rest = layer.blocks > 1 ? letters >> kLaneLetters : 0;
      for (int letter : Members(rest)) {
        holders_[letter][letter].push_back({letters, Weight(0 - weight)});
        rest &= rest - 1;
        for (int other : Members(by_pairs ? rest : 0))
          holders_[letter][other].push_back({letters, weight});
      }
    }
    blocks[0] = total;

    for (Block block : Blocks{shape.blocks(layer).first + 1, shape.blocks(layer).last}) {
      const int rarest = lowest(Letters{block.upper});
      int second = rarest;
      Letters others = block.upper & (block.upper - 1);
      Sum left = blocks[shape.index(others)];
      if (by_pairs && others) {
        second = lowest(others);
        others &= others - 1;
        left =
            left + blocks[shape.index(others | bit<Letters>(rarest))] - blocks[shape.index(others)];
      }
      for (const Holder& holder : holders_[rarest][second]) {
        const Weight still_here = Weight(holder.letters >> kLaneLetters & others ? 1 : 0) - 1;
        const Sum change = Sum::all(holder.change & still_here);
        left = left + change.only(order_.lacking(holder.letters % kLanes));
      }
      blocks[block.index] = left;
    }
  }

 private:
  static constexpr int kMostUpper = kMostRareLetters - kLaneLetters;
  static constexpr std::uint32_t kFewestForPairs = 12;

  struct Holder {
    Letters letters;
    Weight change;  // Its weight, negated in the list of a single letter.
  };

  // Adds up the weights of words with the same own letters, and lists those.
  Span<Letters> merge(const Set& set, Letters own, Letters missed) {
    if (merged_.size() <= set.size) merged_.resize(set.size + 1);
    Letters* next = merged_.data();
    for (Word word : set.words()) {
      const Letters letters = pack_bits(words_.letters(word), own);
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
  const LaneOrder& order_;
  Pages weights_;  // By own letters. All are 0 between calls.
  std::vector<Letters> merged_;
  std::vector<Holder> holders_[kMostUpper][kMostUpper];  // By two upper letters, or one twice.
};

}  // namespace wins
REPRIEVE_TARGET_END
