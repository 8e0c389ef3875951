// Compiled once for each instruction set: see support/target.hpp.
#include "engine.hpp"

#include <numeric>

#include "sets/traits.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
static std::unique_ptr<Solver> engine_if_it_holds(const Problem& problem,
                                                  const Settings& settings) {
  const std::int64_t weight =
      std::accumulate(problem.weights.begin(), problem.weights.end(), std::int64_t{0});
  if (problem.alphabet > Traits::kLetters ||
      !Traits::holds(weight, problem.objective == Objective::kMisses))
    return nullptr;
  Lexicon<Traits> lexicon(problem);
  if (!lexicon.is_sound()) return nullptr;
  return std::make_unique<Engine<Traits>>(std::move(lexicon), problem, settings);
}

std::unique_ptr<Solver> make_engine(const Problem& problem, const Settings& settings) {
  const bool unweighted = std::all_of(problem.weights.begin(), problem.weights.end(),
                                      [](std::int64_t weight) { return weight == 1; });
  if (!unweighted && problem.objective == Objective::kWorstCase) {
    Problem plain = problem;  // A word counts towards the worst case even if it weighs nothing.
    std::fill(plain.weights.begin(), plain.weights.end(), 1);
    return make_engine(plain, settings);
  }
  std::unique_ptr<Solver> narrow = unweighted ? engine_if_it_holds<Compact>(problem, settings)
                                              : engine_if_it_holds<Weighted>(problem, settings);
  if (!narrow && unweighted) narrow = engine_if_it_holds<Wide>(problem, settings);
  if (narrow) return narrow;
  return std::make_unique<Engine<General>>(Lexicon<General>(problem), problem, settings);
}

REPRIEVE_TARGET_END
