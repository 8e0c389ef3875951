// Shares out many small tasks.
#pragma once

#include "dense/tables.hpp"

namespace reprieve::wins {

// Thrown at the deadline.
struct OutOfTime {};

// Calls `work(begin, end, thread)` for ranges that cover the indexes below `tasks`.
inline void in_batches(std::size_t tasks, const DenseLimits& limits,
                       const std::function<void(std::size_t, std::size_t, int)>& work) {
  constexpr std::size_t kBatchesPerThread = 32;
  if (tasks == 0) return;
  const std::size_t size = 1 + tasks / (kBatchesPerThread * limits.threads.size());
  const auto run = [&](std::size_t batch, int thread) {
    work(batch * size, std::min(tasks, (batch + 1) * size), thread);
  };
  if (Clock::now() >= limits.deadline ||
      !limits.threads.for_each((tasks + size - 1) / size, run, limits.deadline, limits.poll))
    throw OutOfTime{};
}

}  // namespace reprieve::wins
