// Drives the core through its paths for the sanitizers, and checks that they all agree.
#include <cstdio>
#include <random>
#include <set>

#include "mix/mixer.hpp"

using namespace reprieve;

namespace {

struct Shape {
  int words, length, alphabet, heaviest;
};

Problem random_problem(std::mt19937& random, Shape shape, Objective objective) {
  std::set<std::vector<std::uint8_t>> words;
  for (int drawn = 0; drawn < shape.words; ++drawn) {
    std::vector<std::uint8_t> word(shape.length);
    for (auto& letter : word)
      letter = std::uint8_t(std::min(random() % shape.alphabet, random() % shape.alphabet));
    words.insert(word);
  }
  Problem problem{shape.length, shape.alphabet, {}, {}, objective, 1 + int(random() % 4)};
  for (const auto& word : words) {
    problem.spelling.insert(problem.spelling.end(), word.begin(), word.end());
    problem.weights.push_back(shape.heaviest == 1 ? 1 : random() % shape.heaviest);
  }
  return problem;
}

bool all_paths_agree(const Problem& problem) {
  constexpr std::size_t kRoomy = 1 << 28;
  const Result expected = make_searcher(problem, {})->solve({});
  for (const Settings& settings : {
           Settings{4, kRoomy, kAllRules, Method::kSearch},
           Settings{2, kRoomy, kAllRules, Method::kSearch, Instructions::kAvx2},
           Settings{3, 0, kAllRules, Method::kSearch, Instructions::kPortable},
           Settings{2, kRoomy, kAllRules & ~kMasks, Method::kSearch},
           Settings{3, kRoomy, kAllRules, Method::kDense},
           Settings{2, kRoomy, kAllRules, Method::kDense, Instructions::kAvx2},
           Settings{2, kRoomy, kAllRules, Method::kDense, Instructions::kPortable},
           Settings{2, 1 << 20, kAllRules, Method::kDense},
           Settings{3, kRoomy, kAllRules & ~kWholeGraph, Method::kDense},
       }) {
    const auto searcher = make_searcher(problem, settings);
    const Result hurried = searcher->solve({kAnyLetter, 0.003});
    const Result forced = searcher->solve({problem.alphabet - 1});
    const Result result = searcher->solve({});
    if (hurried.lower > expected.cost || hurried.cost < expected.cost ||
        forced.cost < expected.cost || result.lower != expected.cost ||
        result.strategy != expected.strategy)
      return false;
  }
  return true;
}

// Growth must bring the graph to the engine's best response, and no mix may beat that.
bool mixing_is_sound(Problem problem) {
  for (std::int64_t& weight : problem.weights) weight %= 7;
  problem.weights[0] = 1;
  const std::vector<double> weights(problem.weights.begin(), problem.weights.end());
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const auto least = double(make_searcher(problem, {})->solve({}).cost);
  mix::Mixer mixer(problem, {3, 1 << 24});
  for (const int breadth : {1, 3, kMaxLetters}) {
    mixer.train(5, 0.5, {});
    mixer.prune(0.01);
    mixer.grow(problem.weights, breadth, 0, {});
  }
  return mixer.best_loss(weights) == least &&
         mixer.snapshot(0.001, 100).worst >= least / total - 1e-9;
}

}  // namespace

int main() {
  std::mt19937 random(1184);
  int passed = 0, failed = 0;
  for (Shape shape : {Shape{1, 1, 1, 1},
                      {2, 3, 3, 1},
                      {64, 3, 16, 1},
                      {900, 4, 12, 1},
                      {200, 4, 14, 900},
                      {1500, 7, 12, 1},
                      {90, 9, 40, 1},
                      {70, 64, 64, 5}})
    for (Objective objective : {Objective::kWins, Objective::kMisses, Objective::kWorstCase}) {
      const Problem problem = random_problem(random, shape, objective);
      if (all_paths_agree(problem) && (objective != Objective::kWins || mixing_is_sound(problem))) {
        ++passed;
        continue;
      }
      ++failed;
      std::printf("disagreement: %d words of %d, objective %d\n", shape.words, shape.length,
                  int(objective));
    }
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed != 0;
}
