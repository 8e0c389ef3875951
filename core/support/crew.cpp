#include "crew.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace reprieve {

void Crew::run(const std::function<void(int)>& work, Clock::time_point deadline,
               const std::function<void()>& poll) {
  constexpr auto kPollEvery = std::chrono::milliseconds(50);
  std::mutex mutex;
  std::condition_variable finished;
  std::size_t done = 0;
  std::exception_ptr failure;
  const auto guarded = [&](const auto& action) {
    try {
      action();
    } catch (const Stopped&) {
    } catch (...) {
      stop();
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };

  resume();
  std::vector<std::thread> workers;
  workers.reserve(threads_);
  for (int thread = 0; thread < threads_; ++thread) {
    try {
      workers.emplace_back([&, thread] {
        guarded([&] { work(thread); });
        const std::lock_guard lock(mutex);
        ++done;
        finished.notify_one();
      });
    } catch (const std::system_error&) {
      if (workers.empty()) throw;
      break;  // The system allows no more threads, and any number of them can do the work.
    }
  }

  for (;;) {
    const auto tick = polled_ + kPollEvery;
    std::unique_lock lock(mutex);
    if (finished.wait_until(lock, is_stopping() ? tick : std::min(tick, deadline),
                            [&] { return done == workers.size(); }))
      break;
    const bool failed = bool(failure);
    lock.unlock();
    if (Clock::now() >= deadline) stop();
    polled_ = Clock::now();
    if (!failed) guarded(poll);
  }
  for (std::thread& worker : workers) worker.join();
  if (failure) std::rethrow_exception(failure);
}

bool Crew::for_each(std::size_t tasks, const std::function<void(std::size_t, int)>& work,
                    Clock::time_point deadline, const std::function<void()>& poll,
                    int most_threads) {
  std::atomic<std::size_t> next{0}, done{0};
  const auto take_tasks = [&](int thread) {
    if (thread >= most_threads) return;
    for (std::size_t task; (task = next++) < tasks; ++done) {
      check();
      work(task, thread);
    }
  };
  run(take_tasks, deadline, poll);
  return done == tasks;
}

}  // namespace reprieve
