// The kinds of dense tables. Each is compiled once for each instruction set.
#pragma once

#include "support/target.hpp"
#include "tables.hpp"

REPRIEVE_TARGET_BEGIN

// Each returns nothing where its tables cannot hold the problem, or would not beat the search.
std::unique_ptr<DenseMethod> dense_misses(const Problem& problem, const Settings& settings);
std::unique_ptr<DenseMethod> dense_wins(const Problem& problem, const Settings& settings);

inline std::unique_ptr<DenseMethod> dense_method(const Problem& problem, const Settings& settings) {
  if (settings.method == Method::kSearch) return nullptr;
  return problem.objective == Objective::kWins ? dense_wins(problem, settings)
                                               : dense_misses(problem, settings);
}

REPRIEVE_TARGET_END
