// A position: its words, its name, and what is known of its cost.
#pragma once

#include <algorithm>
#include <type_traits>

#include "support/assert.hpp"
#include "support/bits.hpp"
#include "support/problem.hpp"

namespace reprieve {

// A position is exactly the words that agree with its first word on every letter not `open`.
template <class Traits>
struct Key {
  typename Traits::Letters open;  // Never empty, so an empty slot of a table matches no key.
  std::uint32_t word_and_lives;

  static REPRIEVE_INLINE Key of(std::uint32_t first, typename Traits::Letters open, int lives) {
    return {open, first | std::uint32_t(lives) << kWordBits};
  }

  REPRIEVE_INLINE bool operator==(const Key& other) const {
    return !((open ^ other.open) | (word_and_lives ^ other.word_and_lives));  // With no branch.
  }

  REPRIEVE_INLINE std::uint64_t hash() const {
    return scramble(open, word_and_lives * 0xC2B2AE3D27D4EB4F);
  }

  struct Hash {
    std::size_t operator()(const Key& key) const noexcept { return key.hash() >> 8; }
  };
};

constexpr std::uint8_t kNoLetter = 255;

// No strategy costs less than `low`, and one that opens with `letter` costs at most `high`.
template <class Traits>
struct Bounds {
  using Cost = typename Traits::Cost;

  Cost low = 0, high = Traits::kUnknown;
  std::uint8_t letter = kNoLetter;

  REPRIEVE_INLINE bool is_exact() const { return low == high; }
  REPRIEVE_INLINE Cost gap() const { return high - low; }

  // Bounds that cross would show that some rule is unsound.
  REPRIEVE_INLINE void lift(Cost floor) {
    low = std::max(low, floor);
    REPRIEVE_ASSERT(low <= high);
  }

  // `proved` is Rules::proves. If not, lower bounds are estimates, and a strategy overrules them.
  REPRIEVE_INLINE void tighten(Bounds other, bool proved) {
    if (other.high <= high) high = other.high, letter = other.letter;
    if (__builtin_expect(!proved, 0))
      low = std::min(low, high), other.low = std::min(other.low, high);
    lift(other.low);
  }
};

// Two candidate words or more, and the lives left. `Words` is a word list or a word mask.
//
// A position is *settled*: each letter that all its words hold is already revealed. Such a letter
// cannot miss, so a split plays it at once, and the search never sees a position with one.
template <class Traits, class Words>
struct Position {
  using Cost = typename Traits::Cost;
  static constexpr bool kListed = std::is_pointer_v<Words>;

  Words words;
  typename Traits::Letters open;  // The letters that some words hold and others lack.
  std::uint32_t first;
  int size, lives;
  Cost weight;
  Bounds<Traits> bounds;

  REPRIEVE_INLINE Key<Traits> key() const { return Key<Traits>::of(first, open, lives); }
};

// The words that give one answer to a guess, before they are settled.
template <class Traits, class Words>
struct Group {
  Words words;
  typename Traits::Letters some, all;  // The letters of some word, and of every word.
  std::uint32_t first;
  int size;
  typename Traits::Cost weight;

  REPRIEVE_INLINE Position<Traits, Words> position(typename Traits::Letters open, int lives) const {
    return {words, open & some & ~all, first, size, lives, weight, {}};
  }
};

}  // namespace reprieve
