// What the search is compiled for. There are three independent choices, and the rest follows.
#pragma once

#include <cstdint>
#include <type_traits>

namespace reprieve {

template <class LetterBits, class PatternNumber, bool kAnyWeights>
struct TraitsOf {
  // The alphabet: a set of letters has a bit for each.
  using Letters = LetterBits;
  static constexpr int kLetters = 8 * sizeof(Letters);

  // The number that stands for the places of a letter in a word.
  using Pattern = PatternNumber;

  // The weights. Without them a set weighs its size, and costs are small.
  static constexpr bool kWeighted = kAnyWeights;
  using Cost = std::conditional_t<kWeighted, std::int64_t, std::int32_t>;
  static constexpr Cost kUnknown = Cost{1} << (kWeighted ? 60 : 29);

  // Whether LetterCounts can order the moves: it has 32 letters, and counts each word once.
  static constexpr bool kCountsLetters = kLetters == 32 && !kWeighted;
};

// Each of these is compiled for each instruction set, so there are only the fastest and the widest.
using Compact = TraitsOf<std::uint32_t, std::uint16_t, false>;
using General = TraitsOf<std::uint64_t, std::uint32_t, true>;

}  // namespace reprieve
