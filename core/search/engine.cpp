// Compiled once for each instruction set: see support/target.hpp.
#include "engine.hpp"

#include "sets/traits.hpp"

REPRIEVE_TARGET_BEGIN

std::unique_ptr<Solver> make_engine(const Problem& problem, const Settings& settings) {
  const bool unweighted = std::all_of(problem.weights.begin(), problem.weights.end(),
                                      [](std::int64_t weight) { return weight == 1; });
  if (!unweighted && problem.objective == Objective::kWorstCase) {
    Problem plain = problem;  // A word counts towards the worst case even if it weighs nothing.
    std::fill(plain.weights.begin(), plain.weights.end(), 1);
    return make_engine(plain, settings);
  }
  // A word misses fewer letters than there are, so below this size every cost is known.
  constexpr std::size_t kMostWords = Compact::kUnknown / (2 * Compact::kLetters);
  if (unweighted && problem.alphabet <= Compact::kLetters && problem.weights.size() <= kMostWords) {
    Lexicon<Compact> lexicon(problem);
    if (lexicon.is_sound())
      return std::make_unique<Engine<Compact>>(std::move(lexicon), problem, settings);
  }
  return std::make_unique<Engine<General>>(Lexicon<General>(problem), problem, settings);
}

REPRIEVE_TARGET_END
