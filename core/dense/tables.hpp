// Dense tables: the costs of very many positions at once, by dynamic programming. They take over
// where the search's bounds are weak, since an entry costs far less than a node.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "support/thread_group.hpp"

namespace reprieve {

template <class Item>
struct Span {
  const Item *first, *last;

  const Item* begin() const { return first; }
  const Item* end() const { return last; }
  std::size_t size() const { return std::size_t(last - first); }
};

class DenseTables {
 public:
  virtual ~DenseTables() = default;

  // The cost of the settled position with this first word and these open letters, if it was kept.
  // For the worst case it is 1 if some word is lost with these lives, and otherwise 0.
  virtual std::optional<std::int64_t> cost(std::uint32_t first, std::uint64_t open,
                                           int lives) const = 0;

  // The most that they take.
  virtual std::size_t bytes() const = 0;

  // Whether an optimal strategy for that position opens with `letter`. Tables answer this only
  // if they can do so more quickly than by the costs of its groups.
  virtual std::optional<bool> is_best(std::uint32_t /*first*/, std::uint64_t /*open*/,
                                      int /*lives*/, int /*letter*/) const {
    return std::nullopt;
  }
};

struct OutOfTime {};

// What filling them may use.
struct DenseLimits {
  using Work = std::function<void(std::size_t, std::size_t, int)>;

  std::size_t bytes;
  ThreadGroup& threads;
  Clock::time_point deadline;
  const std::function<void()>& poll;
  std::atomic<std::uint64_t>& nodes;  // Counts the blocks filled.
  bool plans_only_the_optimum;        // If so, no request will force another first letter soon.
  // Told, on the asking thread, the most that is about to be taken.
  std::function<void(std::size_t)> make_room = [](std::size_t) {};
  bool keeps_tables = false;  // If so, later requests will ask about many positions.

  // Calls `work(begin, end, thread)` for ranges of `batch` indexes that cover those below `tasks`.
  // Throws OutOfTime at the deadline.
  void share_out(std::size_t tasks, std::size_t batch, const Work& work,
                 int most_threads = kMaxThreads) const {
    if (tasks == 0) return;
    const auto run = [&](std::size_t index, int thread) {
      work(index * batch, std::min(tasks, (index + 1) * batch), thread);
    };
    if (Clock::now() >= deadline ||
        !threads.for_each((tasks + batch - 1) / batch, run, deadline, poll, most_threads))
      throw OutOfTime{};
  }

  // The same for many small tasks, in batches that keep all threads busy.
  void share_out(std::size_t tasks, const Work& work) const {
    constexpr std::size_t kBatchesPerThread = 32;
    share_out(tasks, 1 + tasks / (kBatchesPerThread * threads.size()), work);
  }
};

// One kind of tables, for one problem.
class DenseMethod {
 public:
  virtual ~DenseMethod() = default;

  // How long the search may try before the tables take over. `greedy` is as below.
  virtual double head_start_seconds(std::int64_t greedy) const = 0;

  // Returns nothing if the search is likely to do better after all. Throws OutOfTime and
  // std::bad_alloc. `greedy` is an upper bound on the optimum.
  virtual std::unique_ptr<DenseTables> fill(std::int64_t greedy, const DenseLimits& limits) = 0;
};

}  // namespace reprieve
