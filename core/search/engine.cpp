// Compiled once for each instruction set: see support/target.hpp.
#include "engine.hpp"

#include <numeric>

#include "sets/traits.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
static std::unique_ptr<Searcher> searcher_if_it_holds(const Problem& problem,
                                                      const Settings& settings) {
  const std::int64_t weight =
      std::accumulate(problem.weights.begin(), problem.weights.end(), std::int64_t{0});
  if (problem.alphabet > Traits::kLetters ||
      !Traits::holds(weight, problem.objective == Objective::kMisses))
    return nullptr;
  WordTable<Traits> word_table(problem);
  if (!word_table.is_sound()) return nullptr;
  return std::make_unique<TypedSearcher<Traits>>(std::move(word_table), problem, settings);
}

std::unique_ptr<Searcher> make_typed_searcher(const Problem& problem, const Settings& settings) {
  const bool unweighted = std::all_of(problem.weights.begin(), problem.weights.end(),
                                      [](std::int64_t weight) { return weight == 1; });
  if (!unweighted && problem.objective == Objective::kWorstCase) {
    Problem plain = problem;  // A word counts towards the worst case even if it weighs nothing.
    std::fill(plain.weights.begin(), plain.weights.end(), 1);
    return make_typed_searcher(plain, settings);
  }
  std::unique_ptr<Searcher> narrow = unweighted ? searcher_if_it_holds<Compact>(problem, settings)
                                                : searcher_if_it_holds<Weighted>(problem, settings);
  if (!narrow && unweighted) narrow = searcher_if_it_holds<Wide>(problem, settings);
  if (narrow) return narrow;
  return std::make_unique<TypedSearcher<General>>(WordTable<General>(problem), problem, settings);
}

REPRIEVE_TARGET_END
