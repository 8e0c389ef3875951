// Contracts. They are checked where REPRIEVE_ASSERTS is 1, and cost nothing elsewhere.
#pragma once

#include <stdexcept>
#include <string>

namespace reprieve {

// Always a bug in the core. It is thrown, so that a test can report and shrink the case.
struct BrokenContract : std::logic_error {
  using std::logic_error::logic_error;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void fail(const char* file, int line,
                                                        const char* claim) {
  throw BrokenContract(file + (':' + std::to_string(line)) + ": assertion failed: " + claim);
}

}  // namespace reprieve

#define REPRIEVE_ASSERT(claim) \
  (REPRIEVE_ASSERTS && !(claim) ? ::reprieve::fail(__FILE__, __LINE__, #claim) : void())
