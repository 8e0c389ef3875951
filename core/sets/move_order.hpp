// Move ordering: the open letters, commonest first, by weight, then words, then letter number.
// Most positions look at only the first few, so each is picked when it is asked for.
#pragma once

#include <algorithm>

#include "support/assert.hpp"
#include "support/problem.hpp"
#include "support/target.hpp"

REPRIEVE_TARGET_BEGIN

template <class Cost>
struct Move {
  int letter;
  Cost held;  // The weight of the words that hold it.
};

// For 32 letters and unit weights. A letter's score is its count, with the letter's number in the
// low bits.
template <class Score>
class CountRanking {
 public:
  REPRIEVE_INLINE explicit CountRanking(const Score* counts) {
    for (Score letter = 0; letter < 32; ++letter)
      scores_[letter] = Score(counts[letter] * 32 + 31 - letter);
  }

  REPRIEVE_INLINE Move<std::int32_t> next() {
    // Scores above the ceiling wrap round, so the least difference marks the next letter.
    const Score best = ceiling_ - least_difference();
    ceiling_ = best - 1;
    return {int(31 - best % 32), std::int32_t(best / 32)};
  }

 private:
  REPRIEVE_INLINE Score least_difference() const {
#if REPRIEVE_AVX2
    if constexpr (sizeof(Score) == 2) {
      const __m256i ceiling = _mm256_set1_epi16(ceiling_);
      const __m256i least = _mm256_min_epu16(_mm256_sub_epi16(ceiling, load256(scores_)),
                                             _mm256_sub_epi16(ceiling, load256(scores_ + 16)));
      return Score(_mm_cvtsi128_si32(_mm_minpos_epu16(
          _mm_min_epu16(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1)))));
    }
#endif
    Score least = ceiling_;
    for (Score score : scores_) least = std::min(least, Score(ceiling_ - score));
    return least;
  }

  alignas(32) Score scores_[32];
  Score ceiling_ = Score(~0u);
};

template <class Cost>
class WeightRanking {
 public:
  explicit WeightRanking(std::uint64_t open) : left_(open) {
    for (int letter : Members(open)) weight_[letter] = words_[letter] = 0;
  }

  REPRIEVE_INLINE void add(int letter, int words, Cost weight) {
    words_[letter] += words;
    weight_[letter] += weight;
  }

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
template <class Sets>
class MoveOrder {
 public:
  template <class At>
  REPRIEVE_INLINE MoveOrder(const Sets& sets, const At& at)
      : ranking_(sets.rank(at.words, at.size, at.open)), size_(count(at.open)) {}

  int size() const { return size_; }

  REPRIEVE_INLINE Move<typename Sets::Cost> operator[](int rank) {
    REPRIEVE_ASSERT(rank < size_);
    while (picked_ <= rank) picks_[picked_++] = ranking_.next();
    return picks_[rank];
  }

 private:
  typename Sets::Ranking ranking_;
  int size_, picked_ = 0;
  Move<typename Sets::Cost> picks_[8 * sizeof(typename Sets::Letters)];
};

REPRIEVE_TARGET_END
