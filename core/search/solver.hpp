// The core's one entry point.
#pragma once

#include <memory>

#include "support/problem.hpp"

namespace reprieve {

// Solves one problem, perhaps after several first guesses, keeping its table from one to the next.
class Solver {
 public:
  virtual ~Solver() = default;

  // Throws std::invalid_argument for a request that makes no sense. One call at a time.
  virtual Result solve(const Request& request) = 0;

  // Searches each question in turn, for as long as the request has time.
  virtual void ponder(const std::vector<Question>& questions, const Request& request) = 0;

  // The best play known. It searches only where none is.
  virtual Advice advise(const Question& question) = 0;
};

// Throws std::invalid_argument for a problem or settings that the core cannot take.
std::unique_ptr<Solver> make_solver(const Problem& problem, const Settings& settings);
void validate(const Problem& problem, const Settings& settings);

// The newest build that this processor runs.
Instructions newest_instructions();

namespace portable {
std::unique_ptr<Solver> make_engine(const Problem& problem, const Settings& settings);
}
namespace avx512 {
std::unique_ptr<Solver> make_engine(const Problem& problem, const Settings& settings);
}
namespace avx2 {
std::unique_ptr<Solver> make_engine(const Problem& problem, const Settings& settings);
}

}  // namespace reprieve
