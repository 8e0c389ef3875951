#include "thread_group.hpp"

#include <algorithm>
#include <exception>
#include <future>
#include <vector>

namespace reprieve {

constexpr auto kPollEvery = std::chrono::milliseconds(50);
constexpr int kChecksBetweenLooks = 16;  // At the clock, which costs about as much as a node.
#if defined(__EMSCRIPTEN__)
constexpr bool kHasThreads = false;
#else
constexpr bool kHasThreads = true;
#endif

void ThreadGroup::check_closely() const {
  if (is_stopping()) throw Stopped{};
  if (--checks_left_ >= 0) return;
  if (state_.load(std::memory_order_relaxed) == State::kAlone) throw Stopped{};
  checks_left_ = kChecksBetweenLooks;
  watch_();
}

void ThreadGroup::run_watching(const std::function<void(int)>& work, Clock::time_point deadline,
                               const std::function<void()>& poll) {
  watch_ = [&] {
    const Clock::time_point now = Clock::now();
    if (now >= deadline) stop();
    if (now < polled_ + kPollEvery) return;
    polled_ = now;
    poll();
  };
  checks_left_ = 0;
  state_.store(State::kWatching);
  work(0);
  if (!is_stopping()) resume();
}

void ThreadGroup::run_alone(const std::function<void(int)>& work, int checks,
                            const std::function<void()>& poll) {
  if (Clock::now() >= polled_ + kPollEvery) {
    polled_ = Clock::now();
    poll();
  }
  checks_left_ = checks;
  state_.store(State::kAlone);
  try {
    work(0);
  } catch (const Stopped&) {
  }
}

void ThreadGroup::run(const std::function<void(int)>& work, Clock::time_point deadline,
                      const std::function<void()>& poll) {
  const auto guarded = [&](const auto& action) {
    try {
      action();
    } catch (const Stopped&) {
    } catch (...) {
      stop();
      throw;
    }
  };

  resume();
  std::vector<std::future<void>> workers;  // If a failure is thrown, each waits for its thread.
  workers.reserve(size_);
  for (int thread = 0; kHasThreads && thread < size_; ++thread) {
    try {
      workers.push_back(std::async(std::launch::async, guarded, [&, thread] { work(thread); }));
    } catch (const std::exception&) {
      break;  // The system allows no more threads, and any number of them can do the work.
    }
  }

  if (workers.empty()) return guarded([&] { run_watching(work, deadline, poll); });

  const auto next_look = [&] {
    return is_stopping() ? polled_ + kPollEvery : std::min(polled_ + kPollEvery, deadline);
  };
  for (std::future<void>& worker : workers) {
    while (worker.wait_until(next_look()) == std::future_status::timeout) {
      if (Clock::now() >= deadline) stop();
      polled_ = Clock::now();
      guarded(poll);
    }
    worker.get();
  }
}

bool ThreadGroup::for_each(std::size_t tasks, const std::function<void(std::size_t, int)>& work,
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
