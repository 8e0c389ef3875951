// Shows that the assertions on bounds fire in this build, and only where they should.
#include <cstdio>

#include "sets/position.hpp"
#include "sets/traits.hpp"

using namespace reprieve;

namespace {

using Known = Bounds<Compact>;

// Whether `change` breaks a contract of the bounds 3 to 5.
template <class Change>
bool fires(Change change) {
  Known bounds{3, 5};
  try {
    change(bounds);
  } catch (const BrokenContract&) {
    return true;
  }
  return false;
}

bool becomes_exact(Known other, bool proved, int cost) {
  Known bounds{3, 5};
  bounds.tighten(other, proved);
  return bounds.low == cost && bounds.high == cost;
}

}  // namespace

int main() {
  int passed = 0, failed = 0;
  const auto check = [&](const char* claim, bool holds) {
    ++(holds ? passed : failed);
    if (!holds) std::printf("not so: %s\n", claim);
  };
  check("lift may reach the upper bound", !fires([](Known& bounds) { bounds.lift(5); }));
  check("lift may not pass it", fires([](Known& bounds) { bounds.lift(6); }));
  check("nor may a proof", fires([](Known& bounds) { bounds.tighten({6, 9}, true); }));
  check("no strategy beats a proof", fires([](Known& bounds) { bounds.tighten({0, 2}, true); }));
  check("a strategy may meet a proof", becomes_exact({0, 3}, true, 3));
  check("a new strategy overrules an estimate", becomes_exact({0, 2}, false, 2));
  check("so does an old one", becomes_exact({6, 9}, false, 5));
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed != 0;
}
