#include "searcher.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace reprieve {

// One for each instruction set, in typed_searcher.cpp.
using Factory = std::unique_ptr<Searcher>(const Problem&, const Settings&);
// clang-format off
namespace baseline { Factory make_typed_searcher; }
namespace portable { Factory make_typed_searcher; }
namespace avx2 { Factory make_typed_searcher; }
namespace avx512 { Factory make_typed_searcher; }
// clang-format on

namespace {

void require(bool condition, const char* complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

bool has_repeats(const Problem& problem) {
  std::vector<std::string_view> words;
  const char* const spelling = reinterpret_cast<const char*>(problem.spelling.data());
  for (std::size_t word = 0; word < problem.weights.size(); ++word)
    words.emplace_back(spelling + word * problem.length, problem.length);
  if (!std::is_sorted(words.begin(), words.end())) std::sort(words.begin(), words.end());
  return std::adjacent_find(words.begin(), words.end()) != words.end();
}

}  // namespace

void validate(const Problem& problem, const Settings& settings) {
  const std::size_t words = problem.weights.size();
  require(words >= 1 && words <= kMaxWords, "the number of words is out of range");
  require(problem.length >= 1 && problem.length <= kMaxPlaces, "the length is out of range");
  require(problem.alphabet >= 1 && problem.alphabet <= kMaxLetters, "the alphabet is out of range");
  require(problem.spelling.size() == words * problem.length, "the words differ in length");
  require(problem.lives >= 1 && problem.lives <= kMaxLives, "the lives are out of range");
  require(settings.threads >= 1 && settings.threads <= kMaxThreads, "the threads are out of range");
  require(settings.breadth >= 1, "the breadth is out of range");
  for (std::uint8_t letter : problem.spelling)
    require(letter < problem.alphabet, "a letter is not in the alphabet");
  std::int64_t total = 0;
  for (std::int64_t weight : problem.weights) {
    require(weight >= 0 && weight <= kMaxTotalWeight - total, "the weights are out of range");
    total += weight;
  }
  require(!has_repeats(problem), "a word is repeated");
}

void validate(const Problem& problem, const Request& request, const Start& start) {
  const int first = request.first;
  require(first >= kAnyLetter && first < problem.alphabet,
          "the first letter is not in the alphabet");
  require(first == kAnyLetter || !(start.guessed >> first & 1),
          "the first letter has been guessed");
  require(request.seconds >= 0, "the time limit is negative");
  require(start.word < problem.weights.size(), "there is no such word");
  require(start.lives >= 0 && start.lives <= kMaxLives, "the lives are out of range");
}

std::unique_ptr<Searcher> make_searcher(const Problem& problem, const Settings& settings) {
  validate(problem, settings);
#if REPRIEVE_NEWEST_BUILD >= 1
  const Instructions chosen = std::min(settings.instructions, newest_instructions());
#if REPRIEVE_NEWEST_BUILD >= 2
  if (chosen == Instructions::kAvx512) return avx512::make_typed_searcher(problem, settings);
#endif
  if (chosen >= Instructions::kAvx2) return avx2::make_typed_searcher(problem, settings);
#endif
#if REPRIEVE_BASELINE
  if (!runs_portable_build()) return baseline::make_typed_searcher(problem, settings);
#endif
  return portable::make_typed_searcher(problem, settings);
}

}  // namespace reprieve
