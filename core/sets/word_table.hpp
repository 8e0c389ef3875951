// The words of one problem, in the forms that the search reads.
#pragma once

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include "support/bits.hpp"
#include "support/problem.hpp"

namespace reprieve {

template <class Traits>
class WordTable {
 public:
  using Letters = typename Traits::Letters;
  using Cost = typename Traits::Cost;
  using Pattern = typename Traits::Pattern;
  static constexpr int kPatternsInLine = 64 / sizeof(Pattern);

  explicit WordTable(const Problem& problem)
      : size_(problem.weights.size()),
        alphabet_(problem.alphabet),
        lines_((alphabet_ + kPatternsInLine - 1) / kPatternsInLine),
        letters_(size_),
        patterns_(size_ * lines_) {
    if constexpr (Traits::kWeighted)
      weights_.assign(problem.weights.begin(), problem.weights.end());
    // Short words name their places with few bits, so those are the number.
    constexpr int kShort = 10;
    if (problem.length <= kShort) pattern_count_ = 1 << problem.length;
    std::array<std::unordered_map<std::uint64_t, std::uint32_t>, Traits::kLetters> numbers;
    std::array<std::uint64_t, Traits::kLetters> places{};
    const std::uint8_t* spelling = problem.spelling.data();
    for (std::size_t word = 0; word < size_; ++word, spelling += problem.length) {
      for (int place = 0; place < problem.length; ++place) {
        letters_[word] |= bit<Letters>(spelling[place]);
        places[spelling[place]] |= bit<std::uint64_t>(place);
      }
      for (int letter : Members(letters_[word])) {
        auto number = std::uint32_t(places[letter]);
        if (auto& known = numbers[letter]; problem.length > kShort)
          number = known.try_emplace(places[letter], known.size() + 1).first->second;
        patterns_[word * lines_ + letter / kPatternsInLine].of[letter % kPatternsInLine] =
            Pattern(number);
        pattern_count_ = std::max(pattern_count_, number + 1);
        places[letter] = 0;
      }
    }
  }

  std::size_t size() const { return size_; }
  int alphabet() const { return alphabet_; }
  Letters letters(std::uint32_t word) const { return letters_[word]; }
  Cost weight(std::uint32_t word) const { return Traits::kWeighted ? weights_[word] : 1; }

  // By letter: a number for the places where it stands in the word, 0 where it stands nowhere.
  // A word's patterns lie together, since a search asks the same few words about many letters.
  REPRIEVE_INLINE const Pattern* patterns(std::uint32_t word) const {
    return reinterpret_cast<const Pattern*>(&patterns_[std::size_t{word} * lines()]);
  }

  // The cache lines that they fill.
  REPRIEVE_INLINE int lines() const { return kPatternsInLine == Traits::kLetters ? 1 : lines_; }
  std::uint32_t pattern_count() const { return pattern_count_; }

  // If not, `Pattern` was too small for these words, and this table must not be used.
  bool is_sound() const { return pattern_count_ - 1 <= std::numeric_limits<Pattern>::max(); }

 private:
  struct alignas(64) Line {
    Pattern of[kPatternsInLine];
  };

  std::size_t size_;
  int alphabet_, lines_;
  std::uint32_t pattern_count_ = 1;
  std::vector<Letters> letters_;
  std::vector<Cost> weights_;
  std::vector<Line> patterns_;
};

}  // namespace reprieve
