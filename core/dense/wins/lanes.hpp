// A block: the costs for every subset of a few letters, side by side in vectors of bytes.
#pragma once

#include <cstring>

#include "graph.hpp"
#include "support/target.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {
using namespace reprieve::wins;

constexpr int kLaneLetters = REPRIEVE_AVX512 ? 6 : REPRIEVE_AVX2 ? 5 : 4;
constexpr int kLanes = 1 << kLaneLetters;

typedef std::uint8_t Bytes __attribute__((vector_size(kLanes)));

// A vector in memory. The type above is aligned only where its instructions are switched on.
struct alignas(kLanes) LaneBytes {
  std::uint8_t lanes[kLanes];
};

REPRIEVE_INLINE Bytes load(const void* from) {
  Bytes bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

REPRIEVE_INLINE void store(void* to, Bytes bytes) { std::memcpy(to, &bytes, sizeof bytes); }

REPRIEVE_INLINE Bytes lesser(Bytes one, Bytes other) { return one < other ? one : other; }

// Lane i gets `from[places.lanes[i]]`. A whole vector must be readable.
REPRIEVE_INLINE Bytes pick(const std::uint8_t* from, const LaneBytes& places) {
#if REPRIEVE_AVX512
  return Bytes(_mm512_maskz_permutexvar_epi8(~0ull, __m512i(load(&places)), __m512i(load(from))));
#elif REPRIEVE_AVX2
  const auto* const halves = reinterpret_cast<const __m128i*>(from);
  const __m256i index = load256(&places);
  const __m256i low = _mm256_broadcastsi128_si256(_mm_loadu_si128(halves));
  const __m256i high = _mm256_broadcastsi128_si256(_mm_loadu_si128(halves + 1));
  return Bytes(_mm256_blendv_epi8(_mm256_shuffle_epi8(low, index), _mm256_shuffle_epi8(high, index),
                                  _mm256_slli_epi16(index, 3)));
#else
  // Built in two registers, since a vector loaded from single bytes would wait for them all.
  typedef std::uint64_t Halves __attribute__((vector_size(kLanes)));
  std::uint64_t halves[2] = {};
  for (int lane = 0; lane < kLanes; ++lane) {
    const int byte = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? lane % 8 : 7 - lane % 8;
    halves[lane / 8] |= std::uint64_t{from[places.lanes[lane]]} << 8 * byte;
  }
  return Bytes(Halves{halves[0], halves[1]});
#endif
}

REPRIEVE_INLINE bool is_zero(Bytes bytes) {
#if REPRIEVE_AVX512
  return _mm512_test_epi64_mask(__m512i(bytes), __m512i(bytes)) == 0;
#elif REPRIEVE_AVX2
  return _mm256_testz_si256(__m256i(bytes), __m256i(bytes));
#else
  std::uint64_t halves[2];
  store(halves, bytes);
  return (halves[0] | halves[1]) == 0;
#endif
}

// The bits of `letters` that `among` has, packed together.
REPRIEVE_INLINE Letters packed(Letters letters, Letters among) {
#if REPRIEVE_AVX2
  return _pext_u32(letters, among);
#else
  Letters bits = 0;
  for (int letter : Members(letters & among))
    bits |= bit<Letters>(count(among & (bit<Letters>(letter) - 1)));
  return bits;
#endif
}

// Costs are written in base 256, a vector for each digit, so that every width has the same lanes.
template <int kDigits>
struct Costs {
  Bytes digits[kDigits];

  static REPRIEVE_INLINE Costs at(const LaneBytes* from) {
    Costs costs;
    for (int digit = 0; digit < kDigits; ++digit) costs.digits[digit] = load(from + digit);
    return costs;
  }

  static REPRIEVE_INLINE Costs all(Weight weight) {
    Costs costs;
    for (int digit = 0; digit < kDigits; ++digit, weight >>= 8) {
      const auto byte = std::uint8_t(weight);
      costs.digits[digit] = Bytes{} + byte;
    }
    return costs;
  }

  REPRIEVE_INLINE void put(LaneBytes* to) const {
    for (int digit = 0; digit < kDigits; ++digit) store(to + digit, digits[digit]);
  }

  REPRIEVE_INLINE Costs only(Bytes lanes) const {
    Costs costs;
    for (int digit = 0; digit < kDigits; ++digit) costs.digits[digit] = digits[digit] & lanes;
    return costs;
  }

  REPRIEVE_INLINE Costs plus(const Costs& other) const {
    Costs sum;
    Bytes carry{};  // All ones for a carry.
    for (int digit = 0; digit < kDigits; ++digit) {
      const Bytes plain = digits[digit] + other.digits[digit];
      sum.digits[digit] = plain - carry;
      carry = Bytes(plain < other.digits[digit]) | (carry & Bytes(plain == 255));
    }
    return sum;
  }

  REPRIEVE_INLINE Costs minus(const Costs& other) const {
    return inverted().plus(other).inverted();
  }

  REPRIEVE_INLINE Costs inverted() const {
    Costs costs;
    for (int digit = 0; digit < kDigits; ++digit) costs.digits[digit] = ~digits[digit];
    return costs;
  }

  REPRIEVE_INLINE Bytes lanes_below(const Costs& other) const {
    Bytes less{};
    for (int digit = 0; digit < kDigits; ++digit)
      less = Bytes(digits[digit] < other.digits[digit]) |
             (less & Bytes(digits[digit] == other.digits[digit]));
    return less;
  }

  // Whether it is the lesser in some lane that is not `barred`.
  REPRIEVE_INLINE bool undercuts(const Costs& other, Bytes barred) const {
#if REPRIEVE_AVX512
    if constexpr (kDigits == 1)
      return _mm512_cmplt_epu8_mask(__m512i(digits[0] | barred), __m512i(other.digits[0]));
#endif
    if constexpr (kDigits == 1)
      return !is_zero(lesser(digits[0] | barred, other.digits[0]) ^ other.digits[0]);
    return !is_zero(lanes_below(other) & ~barred);
  }

  // Takes the lesser cost, except in the lanes that are `barred`.
  REPRIEVE_INLINE Costs lowered_to(const Costs& other, Bytes barred) const {
    if constexpr (kDigits == 1) return {{lesser(digits[0], other.digits[0] | barred)}};
    const Bytes less = other.lanes_below(*this) & ~barred;
    Costs least;
    for (int digit = 0; digit < kDigits; ++digit)
      least.digits[digit] = (other.digits[digit] & less) | (digits[digit] & ~less);
    return least;
  }

  // It is 0 where the cost is.
  REPRIEVE_INLINE Bytes merged() const {
    Bytes bits{};
    for (int digit = 0; digit < kDigits; ++digit) bits |= digits[digit];
    return bits;
  }
};

}  // namespace wins
REPRIEVE_TARGET_END
