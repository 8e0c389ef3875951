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

class ThreadGroup {
 public:
  explicit ThreadGroup(int size) : size_(size) {}

  int size() const { return size_; }
  void stop() { state_.store(State::kStopping, std::memory_order_relaxed); }
  void resume() { state_.store(State::kRunning); }
  bool is_stopping() const { return state_.load(std::memory_order_relaxed) == State::kStopping; }

  // Throws Stopped if the work is to end.
  void check() const {
    if (__builtin_expect(state_.load(std::memory_order_relaxed) != State::kRunning, 0))
      check_closely();
  }

  // Runs `work(0)` on this thread, which spares short work the start of any other. No thread is
  // left to watch the clock, so it is stopped after so many calls of `check`.
  void run_alone(const std::function<void(int)>& work, int checks,
                 const std::function<void()>& poll);

  // Runs `work(thread)` on every thread until all return, calling `poll` here meanwhile.
  // They are stopped at `deadline`, or when `poll` or one of them throws. Where the system gives no
  // thread, as in a browser, this one does the work, and `check` watches the clock.
  void run(const std::function<void(int)>& work, Clock::time_point deadline,
           const std::function<void()>& poll);

  // Shares out `work(index, thread)` for each index below `tasks`. Returns whether all were done.
  bool for_each(std::size_t tasks, const std::function<void(std::size_t, int)>& work,
                Clock::time_point deadline, const std::function<void()>& poll,
                int most_threads = kMaxThreads);

 private:
  enum class State : char { kRunning, kAlone, kWatching, kStopping };

  void check_closely() const;
  void run_watching(const std::function<void(int)>& work, Clock::time_point deadline,
                    const std::function<void()>& poll);

  const int size_;
  mutable int checks_left_ = 0;
  std::function<void()> watch_;              // While the state is kWatching.
  Clock::time_point polled_ = Clock::now();  // Kept, so that a series of short runs is polled too.
  alignas(64) std::atomic<State> state_{State::kRunning};
};

}  // namespace reprieve
