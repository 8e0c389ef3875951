// The core's one entry point.
#pragma once

#include <memory>

#include "support/problem.hpp"
#include "support/system.hpp"

namespace reprieve {

// A position to play from: the words that agree with `word` on where each guessed letter stands.
struct Start {
  std::uint32_t word = 0;
  std::uint64_t guessed = 0;  // A bit for each letter.
  int lives = 0;              // Those left. 0 is the problem's own.

  bool operator==(const Start& other) const {
    return word == other.word && guessed == other.guessed && lives == other.lives;
  }
};

// What a request is about.
struct Query {
  Start start;
  // If not, a result may have only the first letter of its strategy, and no greedy cost.
  bool wants_strategy = true;
  // Called on the asking thread, with the bytes that the tables are about to take in all.
  std::function<void(std::size_t)> before_growth = [](std::size_t) {};
};

// Solves any position of one problem, keeping its table from one to the next.
class Searcher {
 public:
  virtual ~Searcher() = default;

  // Throws std::invalid_argument for a request that makes no sense. One call at a time.
  virtual Result solve(const Request& request, const Query& query = {}) = 0;

  // The exact cost after each letter as the first guess, and last after a sure miss, which a
  // guessed letter counts as. Empty if the time runs out. Not for the worst case. Dense tables are
  // kept whole for it, so that they answer for later positions too.
  virtual std::vector<std::int64_t> letter_costs(const Request& request, const Query& query) = 0;

  // The most that the tables now take.
  virtual std::size_t bytes() const = 0;

  // Searches each question in turn, for as long as the request has time.
  virtual void search_all(const std::vector<Question>& questions, const Request& request) = 0;

  // The best play known. It searches only where none is.
  virtual BestPlay best_known(const Question& question) = 0;
};

// Throws std::invalid_argument for a problem or settings that the core cannot take.
std::unique_ptr<Searcher> make_searcher(const Problem& problem, const Settings& settings);
void validate(const Problem& problem, const Settings& settings);
void validate(const Problem& problem, const Request& request, const Start& start);

}  // namespace reprieve
