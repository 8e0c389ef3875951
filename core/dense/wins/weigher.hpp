// What is lost with no lives: the weight of the words that are left.
#pragma once

#include "layout.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

class Weigher {
 public:
  Weigher(const Words& words, const LaneOrder& order, int rare_count)
      : words_(words), order_(order), weights_(bit<std::size_t>(rare_count) * sizeof(Weight)) {}

  // Fills the blocks of a layer for those words of the set that hold none of the letters `missed`.
  // A block follows from those without its rarest letter or two, and the few words that hold those.
  template <int kDigits>
  void weigh(const Set& set, Letters own, Letters missed, const Shape& shape, const Layer& layer,
             LaneBytes* blocks) {
    using Sum = Costs<kDigits>;
    const int upper = std::max(count(own) - kLaneLetters, 0);
    const bool by_pairs = set.size >= kFewestForPairs && int(layer.blocks) > 1 + upper;
    for (int letter = 0; letter < upper; ++letter)
      for (int other = letter; other < (by_pairs ? upper : letter + 1); ++other)
        holders_[letter][other].clear();

    Sum total{};
    for (Letters letters : merge(set, own, missed)) {
      const Weight weight = std::exchange(weights_.as<Weight>()[letters], 0);
      total = total.plus(Sum::all(weight).only(load(&order_.lacking(letters % kLanes))));
      Letters rest = layer.blocks > 1 ? letters >> kLaneLetters : 0;
      for (int letter : Members(rest)) {
        holders_[letter][letter].push_back({letters, Weight(0 - weight)});
        rest &= rest - 1;
        for (int other : Members(by_pairs ? rest : 0))
          holders_[letter][other].push_back({letters, weight});
      }
    }
    total.put(blocks);

    const auto of = [&](Letters letters) REPRIEVE_TARGET {
      return Sum::at(blocks + shape.index(letters) * kDigits);
    };
    for (Block block : Blocks{shape.blocks(layer).first + 1, shape.blocks(layer).last}) {
      const int rarest = lowest(Letters{block.upper});
      int second = rarest;
      Letters others = block.upper & (block.upper - 1);
      Sum left = of(others);
      if (by_pairs && others) {  // This takes the words that hold both away twice.
        second = lowest(others);
        others &= others - 1;
        left = left.plus(of(others | bit<Letters>(rarest))).minus(of(others));
      }
      for (const Holder& holder : holders_[rarest][second]) {
        const Weight still_here = Weight(holder.letters >> kLaneLetters & others ? 1 : 0) - 1;
        const Sum change = Sum::all(holder.change & still_here);
        left = left.plus(change.only(load(&order_.lacking(holder.letters % kLanes))));
      }
      left.put(blocks + block.index * kDigits);
    }
  }

 private:
  static constexpr int kMostUpper = kMostRareLetters - kLaneLetters;
  static constexpr std::uint32_t kFewestForPairs = 12;

  struct Holder {
    Letters letters;
    Weight change;  // Modulo the width of the costs.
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
  const LaneOrder& order_;
  Pages weights_;  // By own letters. All are 0 between calls.
  std::vector<Letters> merged_;
  std::vector<Holder> holders_[kMostUpper][kMostUpper];  // By two upper letters, or one twice.
};

}  // namespace wins
REPRIEVE_TARGET_END
