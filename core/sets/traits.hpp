// The two sizes of number that the search is built for.
#pragma once

#include <cstddef>
#include <cstdint>

namespace reprieve {

// Up to 32 letters and every weight 1: a weight is a population count, and a letter set is small.
struct Narrow {
  using Letters = std::uint32_t;
  using Cost = std::int32_t;
  using Pattern = std::uint16_t;
  static constexpr int kLetters = 32;
  static constexpr bool kWeighted = false;
  static constexpr Cost kUnknown = 1 << 29;
  static constexpr std::size_t kMaxWords = 1 << 23;  // So that every cost is below kUnknown.
};

// Any alphabet and any weights.
struct Wide {
  using Letters = std::uint64_t;
  using Cost = std::int64_t;
  using Pattern = std::uint32_t;
  static constexpr int kLetters = 64;
  static constexpr bool kWeighted = true;
  static constexpr Cost kUnknown = Cost{1} << 60;
};

}  // namespace reprieve
