// The core's one entry point.
#pragma once

#include <memory>

#include "problem.hpp"

namespace reprieve {

// Solves one problem, perhaps after several first guesses, keeping its table from one to the next.
class Solver {
 public:
  virtual ~Solver() = default;

  // Throws std::invalid_argument for a request that makes no sense. One call at a time.
  virtual Result solve(const Request& request) = 0;
};

// Throws std::invalid_argument for a problem or settings that the core cannot take.
std::unique_ptr<Solver> make_solver(const Problem& problem, const Settings& settings);

// Whether this processor runs the AVX2 build.
bool has_avx2();

namespace portable {
std::unique_ptr<Solver> make_engine(const Problem& problem, const Settings& settings);
}
namespace avx2 {
std::unique_ptr<Solver> make_engine(const Problem& problem, const Settings& settings);
}

}  // namespace reprieve
