// The threads of a run: how they start, stop, and stay out of each other's way.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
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

  // Claims tell other threads what is being worked on, so that they look elsewhere first.
  // They steer effort only: a lost or a false claim changes no result.
  bool is_claimed(std::uint64_t task) const {
    return task && claims_[task >> kClaimShift].load(std::memory_order_relaxed) == task;
  }

  class Claim {
   public:
    // Task 0 claims nothing.
    Claim(Crew& crew, std::uint64_t task)
        : slot_(task ? &crew.claims_[task >> kClaimShift] : nullptr) {
      if (slot_) slot_->store(task, std::memory_order_relaxed);
    }
    Claim(const Claim&) = delete;
    ~Claim() {
      if (slot_) slot_->store(0, std::memory_order_relaxed);
    }

   private:
    std::atomic<std::uint64_t>* slot_;
  };

 private:
  static constexpr int kClaimShift = 64 - 13;

  const int threads_;
  Clock::time_point polled_ = Clock::now();  // Kept, so that a series of short runs is polled too.
  std::atomic<bool> stopping_{false};
  alignas(64) std::atomic<std::uint64_t> claims_[1 << (64 - kClaimShift)] = {};
};

}  // namespace reprieve
