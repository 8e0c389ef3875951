// What the core is asked and what it answers. It knows letter numbers, weights and costs only.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <vector>

namespace reprieve {

constexpr int kMaxLetters = 64;
constexpr int kMaxPlaces = 64;
constexpr int kMaxThreads = 256;
constexpr int kWordBits = 25;
constexpr std::size_t kMaxWords = std::size_t{1} << kWordBits;
// A word costs at most 63 misses, and a limit is a sum of a few costs: this leaves room in 63 bits.
constexpr std::int64_t kMaxTotalWeight = std::int64_t{1} << 53;
constexpr int kMaxLives = 127;  // As good as endless: there are not so many letters to miss.
constexpr int kAnyLetter = -1;
constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();

enum class Objective { kWins, kMisses, kWorstCase };

// The pruning rules, each of which a test can switch off. docs/search.md argues them.
enum Rule : unsigned {
  kTable = 1 << 0,
  kSmallSets = 1 << 1,
  kDominance = 1 << 2,
  kMissLine = 1 << 3,
  kOneLifeLess = 1 << 4,
  kFreeGuess = 1 << 5,
  kSharedLimit = 1 << 6,
  kMasks = 1 << 7,
  kWaiting = 1 << 8,
  kWinnable = 1 << 9,
  kPieces = 1 << 10,
  kWholeGraph = 1 << 11,
  kAllRules = (1 << 12) - 1,
};

enum class Method { kAutomatic, kSearch, kDense };

// The instruction sets that the search is compiled for, oldest first.
enum class Instructions { kPortable, kAvx2, kAvx512 };

struct Problem {
  int length = 0, alphabet = 0;
  std::vector<std::uint8_t> spelling;  // `length` letter numbers for each word. No word repeats.
  std::vector<std::int64_t> weights;   // One for each word.
  Objective objective = Objective::kWins;
  int lives = 6;

  std::int64_t weight() const {
    return std::accumulate(weights.begin(), weights.end(), std::int64_t{0});
  }
};

struct Settings {
  int threads = 1;
  std::size_t memory = std::size_t{1} << 30;  // For the tables; the words come on top.
  unsigned rules = kAllRules;
  Method method = Method::kAutomatic;
  Instructions instructions = Instructions::kAvx512;  // The newest that may be used.
  int breadth = kMaxLetters;                          // The most letters to try at each position.
  std::size_t thread_memory = 0;  // Set aside for the arenas of all threads, beside `memory`.
};

// What a search goes by. Each of its parts keeps a copy.
struct Rules {
  Rules(const Problem& problem, const Settings& settings)
      : switches(settings.rules),
        breadth(settings.breadth),
        count_misses(problem.objective == Objective::kMisses),
        proves(breadth >= problem.alphabet) {}

  bool uses(Rule rule) const { return switches & rule; }

  unsigned switches;
  int breadth;
  bool count_misses;  // If so, every position has one life, which a miss does not take.
  bool proves;        // If letters go untried, costs are real but lower bounds are only estimates.
};

struct Request {
  int first = kAnyLetter;
  double seconds = std::numeric_limits<double>::infinity();
  // Called with the nodes so far, on the asking thread, twenty times a second. It may throw.
  std::function<void(std::uint64_t)> poll = [](std::uint64_t) {};
  std::int64_t limit = kNoLimit;  // The search ends once it has shown that no cost is below this.
};

// Whether a position can be played for less than `limit`.
struct Question {
  std::vector<std::uint32_t> words;  // In ascending order: all those that fit some position.
  int lives;
  std::int64_t limit;
};

struct BestPlay {
  std::int64_t cost;
  int letter;  // Once the sure letters are played. kAnyLetter if they split the words, or all win.
};

struct Result {
  std::int64_t cost = 0, lower = 0, greedy = 0;
  std::uint64_t nodes = 0;
  // Whether this is the one optimal strategy that every finished run gives.
  bool canonical = false;
  // The letter for each position with two words or more and a life left, parents first.
  // The answers to a guess follow in the order of their first words.
  std::vector<std::uint8_t> strategy;
};

}  // namespace reprieve
