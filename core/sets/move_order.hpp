// Move ordering: the open letters, commonest first.
// Most positions look at only the first few, so each is picked when it is asked for.
#pragma once

#include <array>

#include "support/assert.hpp"
#include "support/problem.hpp"
#include "support/simd.hpp"

REPRIEVE_TARGET_BEGIN

template <class Cost>
struct Move {
  int letter;
  Cost held;  // The weight of the words that hold it.
};

// By weight, then by letter number. A letter's score has its weight in the high bits.
template <class Traits, class Score>
class Ranking {
 public:
  using Cost = typename Traits::Cost;
  using Sums = Simd<Score, Traits::kLetters>;

  // `held` has the weight of the words that hold each letter.
  REPRIEVE_INLINE Ranking(const Sums& held, typename Traits::Letters open)
      : scores_(((held << kLetterBits) + Sums::load(&kTies)).only(open)) {}

  REPRIEVE_INLINE Move<Cost> next() {
    // Scores above the ceiling wrap round, so the least difference marks the next letter.
    const Score best = ceiling_ - (Sums::all(ceiling_) - scores_).least();
    ceiling_ = best - 1;
    return {int(Score(~ceiling_) % Traits::kLetters), Cost(ceiling_ >> kLetterBits)};
  }

 private:
  static constexpr int kLetterBits = __builtin_ctz(Traits::kLetters);
  // Never 0, so that an open letter that weighs nothing still beats a closed one.
  static constexpr auto kTies =
      indexes<Score, Traits::kLetters>([](int letter) { return Traits::kLetters - letter; });

  Sums scores_;
  Score ceiling_ = Score(-1);
};

// By weight, then by words, then by letter number. It is slower, and is the order of a strategy.
template <class Cost>
class CanonicalRanking {
 public:
  explicit CanonicalRanking(std::uint64_t open) : left_(open) {
    for (int letter : Members(open)) weight_[letter] = words_[letter] = 0;
  }

  REPRIEVE_INLINE void add(int letter, Cost weight) { ++words_[letter], weight_[letter] += weight; }

  Move<Cost> next() {
    int best = lowest(left_);
    for (int letter : Members(left_ & (left_ - 1)))
      if (weight_[letter] >= weight_[best] &&
          (weight_[letter] > weight_[best] || words_[letter] > words_[best]))
        best = letter;
    left_ ^= bit<std::uint64_t>(best);
    return {best, weight_[best]};
  }

 private:
  std::uint64_t left_;
  Cost weight_[kMaxLetters];
  int words_[kMaxLetters];
};

// A ranking that remembers its picks.
template <class Traits, class Picker>
class MoveOrder {
 public:
  REPRIEVE_INLINE MoveOrder(const Picker& ranking, typename Traits::Letters open)
      : ranking_(ranking), size_(count(open)) {}

  int size() const { return size_; }

  REPRIEVE_INLINE Move<typename Traits::Cost> operator[](int rank) {
    REPRIEVE_ASSERT(rank < size_);
    while (picked_ <= rank) picks_[picked_++] = ranking_.next();
    return picks_[rank];
  }

 private:
  Picker ranking_;
  int size_, picked_ = 0;
  Move<typename Traits::Cost> picks_[Traits::kLetters];
};

REPRIEVE_TARGET_END
