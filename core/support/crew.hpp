// The threads of a run: how they start and stop.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>

#include "problem.hpp"

namespace reprieve {

using Clock = std::chrono::steady_clock;

// Thrown through a worker to abandon its work. Only finished results reach the table.
struct Stopped {};

class Crew {
 public:
  explicit Crew(int threads) : threads_(threads) {}

  int threads() const { return threads_; }
  void stop() { stopping_.store(true, std::memory_order_relaxed); }
  void resume() { stopping_.store(false); }
  bool is_stopping() const { return stopping_.load(std::memory_order_relaxed); }

  void check() const {
    if (is_stopping()) throw Stopped{};
  }

  // Runs `work(thread)` on every thread until all return, calling `poll` here meanwhile.
  // They are stopped at `deadline`, or when `poll` or one of them throws.
  void run(const std::function<void(int)>& work, Clock::time_point deadline,
           const std::function<void()>& poll);

  // Shares out `work(index, thread)` for each index below `tasks`. Returns whether all were done.
  bool for_each(std::size_t tasks, const std::function<void(std::size_t, int)>& work,
                Clock::time_point deadline, const std::function<void()>& poll,
                int most_threads = kMaxThreads);

 private:
  const int threads_;
  Clock::time_point polled_ = Clock::now();  // Kept, so that a series of short runs is polled too.
  alignas(64) std::atomic<bool> stopping_{false};
};

}  // namespace reprieve
