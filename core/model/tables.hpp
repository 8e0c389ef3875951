// All that is counted from a set of words, read forward and backward.
#pragma once

#include "affixes.hpp"
#include "corpus.hpp"
#include "ngrams.hpp"

namespace reprieve::model {

constexpr int kOrder = 6;
constexpr int kFolds = 8;
constexpr int kNoFold = -1;

// Room for a word in both directions.
class Spelling {
 public:
  Spelling(const Letter* letters, int length, bool reversed = false) : length_(length) {
    std::copy_n(letters, length, letters_[reversed]);
    std::reverse_copy(letters, letters + length, letters_[!reversed]);
    letters_[0][length] = letters_[1][length] = kEdge;
  }
  Word read(bool backward) const { return {letters_[backward], length_}; }

 private:
  Letter letters_[2][kLongest + 1];
  int length_;
};

struct Text {
  Text(const Corpus& corpus, int left_out, bool backward) {
    for (const std::uint32_t index : corpus.sorted(backward)) {
      if (int(index % kFolds) == left_out) continue;
      const Word word = corpus.sample(index);
      starts.push_back(std::uint32_t(letters.size()));
      for (int place = 0; place < word.length; ++place)
        letters.push_back(word.letters[backward ? word.length - 1 - place : place]);
      letters.push_back(kEdge);
    }
  }

  std::vector<Letter> letters{kEdge};
  std::vector<std::uint32_t> starts;
};

// A row for each letter, with the chance of each next one.
inline std::vector<float> pair_chances(const std::vector<Letter>& text, int symbols) {
  std::vector<float> pairs(symbols * symbols, 0.1f);
  for (std::size_t at = 1; at < text.size(); ++at) ++pairs[text[at - 1] * symbols + text[at]];
  for (auto row = pairs.begin(); row < pairs.end(); row += symbols) {
    const float total = std::accumulate(row, row + symbols, 0.f);
    std::for_each(row, row + symbols, [&](float& pair) { pair /= total; });
  }
  return pairs;
}

struct Direction {
  Direction(const Text& text, int symbols, int rough_order, const Poll& poll)
      : sharp((poll(), text.letters), kOrder, symbols),
        rough((poll(), text.letters), rough_order, symbols),
        affixes((poll(), text.letters), text.starts),
        pairs(pair_chances(text.letters, symbols)) {}

  Ngrams sharp, rough;
  Affixes affixes;
  std::vector<float> pairs;
};

struct Tables {
  // The rough models differ in order, so that each tells the ranker something new.
  Tables(const Corpus& corpus, int left_out, const Poll& poll)
      : directions{{Text(corpus, left_out, false), corpus.symbols(), 3, poll},
                   {Text(corpus, left_out, true), corpus.symbols(), 4, poll}} {}

  Direction directions[2];
};

}  // namespace reprieve::model
