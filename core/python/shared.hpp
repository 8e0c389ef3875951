// Releasing Python's lock around native work.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace reprieve {

// Lets other Python threads run during its life, except inside `with_python`.
class GilRelease {
 public:
  GilRelease() : state_(PyEval_SaveThread()) {}
  GilRelease(const GilRelease&) = delete;
  ~GilRelease() { lock(); }

  template <class Action>
  void with_python(Action action) {
    lock();
    struct Unlock {
      ~Unlock() { PyEval_SaveThread(); }
    } unlock;
    action();
  }

 private:
  // A Python that is shutting down ends a daemon thread here by unwinding its stack, which would
  // abort the process. So the thread waits for the exit instead.
  void lock() {
    struct WaitIfUnwound {
      bool locked = false;
      ~WaitIfUnwound() {
        while (!locked) std::this_thread::sleep_for(std::chrono::hours(1));
      }
    } guard;
    PyEval_RestoreThread(state_);
    guard.locked = true;
  }

  PyThreadState* const state_;
};

}  // namespace reprieve
