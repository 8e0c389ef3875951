// What the search is compiled for: the alphabet, the patterns and the weights. The rest follows.
#pragma once

#include <cstdint>
#include <type_traits>

namespace reprieve {

template <class LetterBits, class PatternNumber, class CostNumber, bool kAnyWeights>
struct TraitsOf {
  // The alphabet: a set of letters has a bit for each.
  using Letters = LetterBits;
  static constexpr int kLetters = 8 * sizeof(Letters);

  // The number that stands for the places of a letter in a word.
  using Pattern = PatternNumber;

  // The weights. Without them a set weighs its size.
  static constexpr bool kWeighted = kAnyWeights;
  using Cost = CostNumber;
  static constexpr Cost kUnknown = Cost{1} << (sizeof(Cost) == 8 ? 60 : 29);

  // Whether words of this weight in all leave room for a letter's number beside each sum, and for
  // their greatest cost. A word misses fewer letters than there are.
  static constexpr bool holds(std::int64_t weight, bool count_misses) {
    return weight < kUnknown / (count_misses ? kLetters : kLetters / 8) - 1;
  }
};

// They share all their code. Narrower numbers put more in a vector, and in a line of the table.
using Compact = TraitsOf<std::uint32_t, std::uint16_t, std::int32_t, false>;
using Weighted = TraitsOf<std::uint32_t, std::uint16_t, std::int32_t, true>;
using Wide = TraitsOf<std::uint64_t, std::uint16_t, std::int32_t, false>;
using General = TraitsOf<std::uint64_t, std::uint32_t, std::int64_t, true>;

}  // namespace reprieve
