// A bound for misses from the exchange of guesses: a rare letter had better wait.
#pragma once

#include <algorithm>

#include "support/bits.hpp"

namespace reprieve {

// If a letter in words of weight `held` is an optimal guess, and misses words of weight `missed`,
// then at least `missed - t * held` of those go on to miss t more. This is the sum, from t = 0.
template <class Traits, class Cost>
REPRIEVE_INLINE Cost misses_if_optimal(Cost missed, Cost held) {
  constexpr Cost kMostTerms = Traits::kLetters - 1;  // More would overflow, and add nothing.
  const Cost terms = missed >= kMostTerms * held ? kMostTerms : missed / held + 1;
  return terms * missed - terms * (terms - 1) / 2 * held;
}

}  // namespace reprieve
