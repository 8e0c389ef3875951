// Dense tables: the costs of very many positions at once, by dynamic programming. They take over
// where the search's bounds are weak, since an entry costs far less than a node.
#pragma once

#include <memory>
#include <optional>

#include "support/thread_group.hpp"

namespace reprieve {

class DenseTables {
 public:
  virtual ~DenseTables() = default;

  // The cost of the settled position with this first word and these open letters, if it was kept.
  // For the worst case it is 1 if some word is lost with these lives, and otherwise 0.
  virtual std::optional<std::int64_t> cost(std::uint32_t first, std::uint64_t open,
                                           int lives) const = 0;

  // Whether an optimal strategy for that position opens with `letter`. Tables answer this only
  // if they can do so more quickly than by the costs of its groups.
  virtual std::optional<bool> is_best(std::uint32_t /*first*/, std::uint64_t /*open*/,
                                      int /*letter*/) const {
    return std::nullopt;
  }
};

// What filling them may use.
struct DenseLimits {
  std::size_t bytes;
  ThreadGroup& threads;
  Clock::time_point deadline;
  const std::function<void()>& poll;
  std::atomic<std::uint64_t>& nodes;  // Counts the blocks filled.
  bool plans_only_the_optimum;        // If so, no request will force another first letter soon.
};

// One kind of tables, for one problem.
class DenseMethod {
 public:
  virtual ~DenseMethod() = default;

  // How long the search may try before the tables take over. `greedy` is as below.
  virtual double head_start_seconds(std::int64_t greedy) const = 0;

  // Returns nothing if time or memory runs out. `greedy` is an upper bound on the optimum.
  virtual std::unique_ptr<DenseTables> fill(std::int64_t greedy, const DenseLimits& limits) = 0;
};

}  // namespace reprieve
