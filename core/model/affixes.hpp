// The common endings of a list, which stems take them, and how well one foretells another.
// Given reversed words, it learns beginnings.
#pragma once

#include "int_map.hpp"
#include "trie.hpp"

namespace reprieve::model {

class Affixes {
 public:
  using Affix = std::uint16_t;
  static constexpr int kLongestAffix = 7;
  static constexpr int kShortestStem = 2;

  // `text` has kEdge around each word, and `starts` are the places of their first letters.
  Affixes(const std::vector<Letter>& text, const std::vector<std::uint32_t>& starts)
      : trie_(text, starts, kLongest + 1) {
    stems_.resize(trie_.size() + 1);
    for (Node node = 0; node < trie_.size(); ++node) stems_[node] = {trie_.children(node), 0};
    const std::vector<Split> splits = split_words(text, starts);
    choose(splits);
    index(splits);
    count_pairs();
  }

  // Fills `stems` with the node of each beginning that a listed word shares, from the empty one.
  // Returns the length of the longest.
  int follow(Word word, Node* stems) const {
    int length = 0;
    stems[0] = kRoot;
    while (length < word.length &&
           (stems[length + 1] = stems_[stems[length]].children.find(
                word.letters[length], [&](Node next) { return trie_.letters[next]; })))
      ++length;
    return length;
  }

  bool is_word(Node stem) const { return stems_[stem].children.mask >> kEdge & 1; }
  bool lists(Word word) const {
    Node stems[kLongest + 1];
    return follow(word, stems) == word.length && is_word(stems[word.length]);
  }
  std::uint32_t words_from(Node stem) const { return trie_.counts[stem]; }

  // An ending's letters in one number, the same in every list with the same alphabet.
  static std::uint64_t spelling(Word word, int stem) {
    std::uint64_t packed = 0;
    for (int place = stem; place < word.length; ++place) packed = packed << 8 | word.letters[place];
    return packed;
  }
  std::uint64_t spelling(Affix affix) const { return spellings_[affix]; }

  // The number of a common ending, or -1.
  int find(std::uint64_t spelling) const { return numbers_[slot(spelling)]; }

  // After a short stem, a long ending is a coincidence.
  static bool may_split(int length, int stem) {
    return stem >= kShortestStem && length - stem <= std::min(kLongestAffix, stem + 1);
  }

  // Visits each ending that `stem` has in the list, with the odds that a stem of such a length
  // with that ending takes `affix` too.
  template <class Visit>
  void each_relative(Node stem, int length, Affix affix, Visit visit) const {
    const float* const odds = odds_.data() + row(length, affix);
    for (std::uint32_t at = stems_[stem].endings; at < stems_[stem + 1].endings; ++at)
      visit(endings_[at], odds[endings_[at]]);
  }

 private:
  static constexpr std::size_t kMostAffixes = 700;
  static constexpr int kStemClasses = 4;

  static constexpr std::size_t kSlots = 8192;

  struct Stem {
    Children children;
    std::uint32_t endings;  // Where its own begin in `endings_`.
  };

  struct Split {
    std::uint64_t ending;
    Node stem;
  };

  std::size_t slot(std::uint64_t spelling) const {
    std::size_t at = mix(0, spelling) % kSlots;
    while (numbers_[at] >= 0 && spellings_[numbers_[at]] != spelling) at = (at + 1) % kSlots;
    return at;
  }

  std::size_t row(int stem_length, Affix affix) const {
    const int stem_class = std::min(stem_length - kShortestStem, kStemClasses - 1);
    return (stem_class * spellings_.size() + affix) * spellings_.size();
  }

  std::vector<Split> split_words(const std::vector<Letter>& text,
                                 const std::vector<std::uint32_t>& starts) const {
    std::vector<Split> splits;
    Node stems[kLongest + 1];
    for (const std::uint32_t start : starts) {
      Word word{&text[start], 0};
      while (word.letters[word.length] != kEdge) ++word.length;
      follow(word, stems);
      for (int stem = word.length; may_split(word.length, stem); --stem)
        splits.push_back({spelling(word, stem), stems[stem]});
    }
    return splits;
  }

  // An ending counts where the words of a stem part ways.
  void choose(const std::vector<Split>& splits) {
    IntMap uses(splits.size());
    for (const auto [ending, stem] : splits)
      if (stems_[stem].children.count > 1) ++uses[ending];
    std::vector<std::pair<std::uint32_t, std::uint64_t>> ranked;
    for (const auto [ending, count] : uses.entries)
      if (count >= 4) ranked.emplace_back(~count, ending);
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(std::min(ranked.size(), kMostAffixes));
    for (const auto& [rank, ending] : ranked) {
      numbers_[slot(ending)] = std::int16_t(spellings_.size());
      spellings_.push_back(ending);
    }
  }

  void index(const std::vector<Split>& splits) {
    std::vector<int> affixes;
    for (const auto [ending, stem] : splits)
      if (affixes.emplace_back(find(ending)) >= 0) ++stems_[stem].endings;
    for (Node node = 0; node < trie_.size(); ++node)
      stems_[node + 1].endings += stems_[node].endings;
    endings_.resize(stems_.back().endings);
    for (std::size_t at = 0; at < splits.size(); ++at)
      if (affixes[at] >= 0) endings_[--stems_[splits[at].stem].endings] = Affix(affixes[at]);
  }

  void count_pairs() {
    const auto affixes = Affix(spellings_.size());
    odds_.resize(std::size_t{kStemClasses} * affixes * affixes);
    for (int length = kShortestStem; length < trie_.depths(); ++length)
      for (Node stem = trie_.levels[length]; stem < trie_.levels[length + 1]; ++stem)
        for (std::uint32_t one = stems_[stem].endings; one < stems_[stem + 1].endings; ++one) {
          float* const pairs = odds_.data() + row(length, endings_[one]);
          for (std::uint32_t at = stems_[stem].endings; at < stems_[stem + 1].endings; ++at)
            ++pairs[endings_[at]];
        }
    std::vector<float> stems(affixes);
    for (int length = kShortestStem; length < kShortestStem + kStemClasses; ++length) {
      for (Affix affix = 0; affix < affixes; ++affix)
        stems[affix] = odds_[row(length, affix) + affix];
      for (Affix affix = 0; affix < affixes; ++affix) {
        float* const pairs = odds_.data() + row(length, affix);
        for (Affix given = 0; given < affixes; ++given)
          pairs[given] /= std::max(stems[given] - pairs[given], 0.f) + 4;
      }
    }
  }

  Trie trie_;
  std::vector<std::uint64_t> spellings_;
  std::vector<std::int16_t> numbers_ = std::vector<std::int16_t>(kSlots, -1);
  BigVector<Stem> stems_;
  BigVector<Affix> endings_;
  BigVector<float> odds_;
};

}  // namespace reprieve::model
