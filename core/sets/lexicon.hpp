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
class Lexicon {
 public:
  using Letters = typename Traits::Letters;
  using Cost = typename Traits::Cost;
  using Pattern = typename Traits::Pattern;

  explicit Lexicon(const Problem& problem)
      : size_(problem.weights.size()), alphabet_(problem.alphabet), letters_(size_) {
    if constexpr (Traits::kWeighted) weights_ = problem.weights;
    patterns_.resize(size_ * std::size_t(alphabet_));
    std::array<std::unordered_map<std::uint64_t, std::uint32_t>, Traits::kLetters> numbers;
    std::array<std::uint64_t, Traits::kLetters> places{};
    const std::uint8_t* spelling = problem.spelling.data();
    for (std::size_t word = 0; word < size_; ++word, spelling += problem.length) {
      for (int place = 0; place < problem.length; ++place) {
        letters_[word] |= bit<Letters>(spelling[place]);
        places[spelling[place]] |= bit<std::uint64_t>(place);
      }
      for (int letter : Members(letters_[word])) {
        auto& known = numbers[letter];
        const auto number = known.try_emplace(places[letter], known.size() + 1).first->second;
        patterns_[letter * size_ + word] = Pattern(number);
        pattern_count_ = std::max(pattern_count_, number + 1);
        places[letter] = 0;
      }
    }
  }

  std::size_t size() const { return size_; }
  int alphabet() const { return alphabet_; }
  Letters letters(std::uint32_t word) const { return letters_[word]; }
  Cost weight(std::uint32_t word) const { return Traits::kWeighted ? weights_[word] : 1; }

  // By word: a number for the places where `letter` stands, 0 where it stands nowhere.
  const Pattern* patterns(int letter) const { return &patterns_[letter * size_]; }
  std::uint32_t pattern_count() const { return pattern_count_; }

  // If not, `Pattern` was too small for these words, and the lexicon must not be used.
  bool is_sound() const { return pattern_count_ - 1 <= std::numeric_limits<Pattern>::max(); }

 private:
  std::size_t size_;
  int alphabet_;
  std::uint32_t pattern_count_ = 1;
  std::vector<Letters> letters_;
  std::vector<std::int64_t> weights_;
  std::vector<Pattern> patterns_;
};

}  // namespace reprieve
