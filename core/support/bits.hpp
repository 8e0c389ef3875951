// Sets held as the bits of an integer.
#pragma once

#include <array>
#include <cstdint>

// Inlined code takes on the instruction set of its caller, which keeps the builds apart.
#ifndef REPRIEVE_INLINE
#define REPRIEVE_INLINE inline __attribute__((always_inline))
#endif

namespace reprieve {

template <class Bits>
REPRIEVE_INLINE constexpr Bits bit(int index) {
  return Bits{1} << index;
}

REPRIEVE_INLINE int lowest(std::uint32_t bits) { return __builtin_ctz(bits); }
REPRIEVE_INLINE int lowest(std::uint64_t bits) { return __builtin_ctzll(bits); }
REPRIEVE_INLINE int highest(std::uint64_t bits) { return 63 - __builtin_clzll(bits); }
REPRIEVE_INLINE int count(std::uint32_t bits) { return __builtin_popcount(bits); }
REPRIEVE_INLINE int count(std::uint64_t bits) { return __builtin_popcountll(bits); }

// Mixes a key so that the high bits of the result depend on all of its bits.
REPRIEVE_INLINE std::uint64_t scramble(std::uint64_t key, std::uint64_t more = 0) {
  const std::uint64_t mixed = key * 0x9E3779B97F4A7C15 + more;
  return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
}

// A constant table, with `value(index)` at each index.
template <class Value, int kSize, class Function>
constexpr std::array<Value, kSize> indexes(Function value) {
  std::array<Value, kSize> table{};
  for (int index = 0; index < kSize; ++index) table[index] = Value(value(index));
  return table;
}

// By a mask and a value of one byte each: the bits of the value that the mask picks, side by side.
struct PackedBytes {
  PackedBytes() {
    for (unsigned mask = 1; mask < 256; ++mask)
      for (unsigned value = 0; value < 256; ++value)
        packed[mask][value] =
            std::uint8_t(2 * packed[mask & (mask - 1)][value] + !!(value & mask & -mask));
  }

  std::uint8_t packed[256][256] = {};
};
inline const PackedBytes kPackedBytes;

// The indexes of the set bits, lowest first: `for (int letter : Members(letters))`.
template <class Bits>
class Members {
 public:
  REPRIEVE_INLINE explicit Members(Bits bits) : rest_(bits) {}
  REPRIEVE_INLINE Members begin() const { return *this; }
  REPRIEVE_INLINE Members end() const { return Members(0); }
  REPRIEVE_INLINE int operator*() const { return lowest(rest_); }
  REPRIEVE_INLINE void operator++() { rest_ &= rest_ - 1; }
  REPRIEVE_INLINE bool operator!=(const Members& other) const { return rest_ != other.rest_; }

 private:
  Bits rest_;
};

}  // namespace reprieve
