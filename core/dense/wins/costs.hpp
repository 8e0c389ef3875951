// The costs of one block: one for each subset of a few letters, side by side in vectors of bytes.
#pragma once

#include "graph.hpp"
#include "support/simd.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {
using namespace reprieve::wins;

constexpr int kLanes = kVectorBytes, kLaneLetters = __builtin_ctz(kLanes);

// As a choice of lanes, it has all ones in those that are chosen.
using Bytes = Simd<std::uint8_t>;

// Costs are written in base 256, a vector for each digit, so that every width has the same lanes.
// Sums wrap round.
template <int kDigits>
struct Costs {
  Bytes digits[kDigits];  // The lowest first.

  static REPRIEVE_INLINE Costs all(Weight weight) {
    Costs costs;
    for (int digit = 0; digit < kDigits; ++digit, weight >>= 8)
      costs.digits[digit] = Bytes::all(std::uint8_t(weight));
    return costs;
  }

  // The costs at these `places` of a stored block, whose `stored` digits lie `stride` apart.
  static REPRIEVE_INLINE Costs picked(const std::uint8_t* block, std::size_t stride,
                                      const Bytes& places, int stored = kDigits) {
    Costs costs;
    for (int digit = 0; digit < kDigits; ++digit)
      costs.digits[digit] = digit < stored ? places.pick(block + digit * stride) : Bytes::all(0);
    return costs;
  }

  REPRIEVE_INLINE Costs only(const Bytes& chosen) const {
    Costs costs;
    for (int digit = 0; digit < kDigits; ++digit) costs.digits[digit] = digits[digit] & chosen;
    return costs;
  }

  REPRIEVE_INLINE Costs operator+(const Costs& other) const {
    Costs sum;
    Bytes carry{};  // All ones for a carry.
    for (int digit = 0; digit < kDigits; ++digit) {
      const Bytes plain = digits[digit] + other.digits[digit];
      sum.digits[digit] = plain - carry;
      carry = plain.where_less(other.digits[digit]) | (carry & plain.where_equal(Bytes::all(255)));
    }
    return sum;
  }

  REPRIEVE_INLINE Costs operator-(const Costs& other) const {
    if constexpr (kDigits == 1) return {{digits[0] - other.digits[0]}};
    return ~(~*this + other);
  }

  REPRIEVE_INLINE Costs operator~() const {
    Costs costs;
    for (int digit = 0; digit < kDigits; ++digit) costs.digits[digit] = ~digits[digit];
    return costs;
  }

  REPRIEVE_INLINE Bytes where_less(const Costs& other) const {
    Bytes less{};
    for (int digit = 0; digit < kDigits; ++digit)
      less = digits[digit].where_less(other.digits[digit]) |
             (less & digits[digit].where_equal(other.digits[digit]));
    return less;
  }

  // Whether it is the lesser in some lane that is not `barred`.
  REPRIEVE_INLINE bool undercuts(const Costs& other, const Bytes& barred) const {
    if constexpr (kDigits == 1) return (digits[0] | barred).any_less(other.digits[0]);
    return where_less(other).without(barred).any();
  }

  // Takes the lesser cost, except in the lanes that are `barred`.
  REPRIEVE_INLINE Costs lowered_to(const Costs& other, const Bytes& barred) const {
    if constexpr (kDigits == 1) return {{digits[0].min(other.digits[0] | barred)}};
    const Bytes less = other.where_less(*this).without(barred);
    Costs least;
    for (int digit = 0; digit < kDigits; ++digit)
      least.digits[digit] = (other.digits[digit] & less) | digits[digit].without(less);
    return least;
  }
};

}  // namespace wins
REPRIEVE_TARGET_END
