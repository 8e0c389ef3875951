// Compiled once for each instruction set: see target.hpp.
#include "engine.hpp"

REPRIEVE_TARGET_BEGIN

std::unique_ptr<Solver> make_engine(const Problem& problem, const Settings& settings) {
  const bool unweighted = std::all_of(problem.weights.begin(), problem.weights.end(),
                                      [](std::int64_t weight) { return weight == 1; });
  if (!unweighted && problem.objective == Objective::kWorstCase) {
    Problem plain = problem;  // A word counts towards the worst case even if it weighs nothing.
    std::fill(plain.weights.begin(), plain.weights.end(), 1);
    return make_engine(plain, settings);
  }
  if (unweighted && problem.alphabet <= Narrow::kLetters &&
      problem.weights.size() <= Narrow::kMaxWords) {
    Lexicon<Narrow> lexicon(problem);
    if (lexicon.is_sound())
      return std::make_unique<Engine<Narrow>>(std::move(lexicon), problem, settings);
  }
  return std::make_unique<Engine<Wide>>(Lexicon<Wide>(problem), problem, settings);
}

REPRIEVE_TARGET_END
