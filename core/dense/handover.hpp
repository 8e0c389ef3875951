// Whether dense tables take over from the search at one starting position, and which kind.
#pragma once

#include <new>

#include "support/system.hpp"
#include "support/target.hpp"
#include "tables.hpp"

REPRIEVE_TARGET_BEGIN

// Each returns nothing where its tables cannot hold the problem, or would not beat the search.
std::unique_ptr<DenseMethod> dense_misses(const Problem& problem, const Settings& settings);
std::unique_ptr<DenseMethod> dense_wins(const Problem& problem, const Settings& settings);

class Handover {
 public:
  bool is_filled() const { return is_filled_; }

  // The method whose tables are still to be tried, if any. Tables may have been ruled out only for
  // lack of time, so `problem()` is considered again when there are twice the seconds.
  template <class MakeProblem>
  const DenseMethod* pending(MakeProblem problem, const Settings& settings, double seconds) {
    if (method_ || is_filled_ || seconds <= 2 * considered_seconds_ ||
        settings.method == Method::kSearch)
      return method_.get();
    considered_seconds_ = seconds;
    const Problem own = problem();
    method_ =
        own.objective == Objective::kWins ? dense_wins(own, settings) : dense_misses(own, settings);
    return method_.get();
  }

  // Returns nothing if the search must go on alone. A method that ran out of time stays pending.
  std::unique_ptr<DenseTables> fill(std::int64_t greedy, const DenseLimits& limits) {
    std::unique_ptr<DenseTables> tables;
    try {
      tables = method_->fill(greedy, limits);
    } catch (const OutOfTime&) {
    } catch (const std::bad_alloc&) {  // The search needs less memory, and gives the same answer.
    }
    if (!tables) trim_heap();  // The search will now take all the memory that it was given.
    is_filled_ = bool(tables);
    if (tables || Clock::now() < limits.deadline) method_.reset();
    return tables;
  }

 private:
  std::unique_ptr<DenseMethod> method_;
  bool is_filled_ = false;
  double considered_seconds_ = -1;
};

REPRIEVE_TARGET_END
