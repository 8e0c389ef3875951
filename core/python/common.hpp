// What the modules share: bytes to and from Python, and releasing its lock around native work.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <thread>

namespace nb = nanobind;
using namespace nb::literals;

namespace reprieve {

inline std::vector<std::uint8_t> numbers_of(const nb::bytes& bytes) {
  return {bytes.c_str(), bytes.c_str() + bytes.size()};
}

template <class Items>
nb::bytes bytes_of(const Items& items) {
  return nb::bytes(items.data(), items.size() * sizeof items[0]);
}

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

  // Throws if a signal such as Ctrl-C has come. Otherwise calls `report`, unless that is None.
  template <class... Arguments>
  void poll(nb::handle report = Py_None, Arguments... arguments) {
    with_python([&] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (!report.is_none()) report(arguments...);
    });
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
