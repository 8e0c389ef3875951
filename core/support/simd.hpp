// The one layer over vector instructions: a fixed array of integers, worked on all at once.
// Each item is a *lane*. An array that is wider than the target's vectors is held in several parts.
//
// A function that returns a Simd must be REPRIEVE_INLINE. From -O2 on, GCC 12 would otherwise clear
// the upper lanes of the register that holds the result, with a vzeroupper before it returns.
#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

#include "target.hpp"

REPRIEVE_TARGET_BEGIN

constexpr int kVectorBytes = REPRIEVE_AVX512 ? 64 : REPRIEVE_AVX2 ? 32 : 16;

// For the few loops in sets/ that are written for one instruction set.
#if REPRIEVE_AVX2
REPRIEVE_INLINE __m256i load256(const void* from) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}
REPRIEVE_INLINE void store256(void* to, __m256i value) {
  _mm256_storeu_si256(static_cast<__m256i*>(to), value);
}
// The top bit of each 64-bit lane.
REPRIEVE_INLINE std::uint32_t signs(__m256i lanes) {
  return _mm256_movemask_pd(_mm256_castsi256_pd(lanes));
}
#endif
#if REPRIEVE_AVX512
// In each 64-bit lane, bit j of byte i goes to bit 7 - i of byte j.
REPRIEVE_INLINE __m512i transpose_bits(__m512i lanes) {
  return _mm512_gf2p8affine_epi64_epi8(_mm512_set1_epi64(0x8040201008040201), lanes, 0);
}
#endif

template <class Value, int kSize = kVectorBytes / sizeof(Value)>
class Simd {
 public:
  using Mask = std::conditional_t<(kSize > 32), std::uint64_t, std::uint32_t>;  // A bit for a lane.

// A Simd in which each `part` is the given expression.
#define REPRIEVE_RETURN_PARTS(expression)                                     \
  Simd result;                                                                \
  for (int part = 0; part < kParts; ++part) result.parts_[part] = expression; \
  return result

  static REPRIEVE_INLINE Simd all(Value value) { REPRIEVE_RETURN_PARTS(Part{} + value); }

  // Reads a `From` for each lane, at any alignment.
  template <class From = Value>
  static REPRIEVE_INLINE Simd load(const void* from) {
    REPRIEVE_RETURN_PARTS(load_part<From>(static_cast<const char*>(from), part));
  }

  // With `value(lane)` in each lane. It is slow, and for tables.
  template <class Function>
  static REPRIEVE_INLINE Simd of(Function value) {
    Value values[kSize];
    for (int lane = 0; lane < kSize; ++lane) values[lane] = Value(value(lane));
    return load(values);
  }

  // Bytes: 1 in the chosen lanes, and 0 in the others.
  static REPRIEVE_INLINE Simd ones(Mask chosen) {
    REPRIEVE_RETURN_PARTS(spread(chosen >> part * kInPart));
  }

  // Writes a `To` for each lane, at any alignment.
  template <class To = Value>
  REPRIEVE_INLINE void store(void* to) const {
    typedef To Slice __attribute__((vector_size(kInPart * sizeof(To))));
    for (int part = 0; part < kParts; ++part) {
      const Slice slice = __builtin_convertvector(parts_[part], Slice);
      std::memcpy(static_cast<char*>(to) + part * sizeof slice, &slice, sizeof slice);
    }
  }

  REPRIEVE_INLINE void add_at(int lane, Value value) {
    parts_[lane / kInPart][lane % kInPart] += value;
  }

#define REPRIEVE_LANEWISE(name, expression)                       \
  REPRIEVE_INLINE Simd name(const Simd& others) const {           \
    Simd result;                                                  \
    for (int part = 0; part < kParts; ++part) {                   \
      const Part one = parts_[part], other = others.parts_[part]; \
      result.parts_[part] = Part(expression);                     \
    }                                                             \
    return result;                                                \
  }
  REPRIEVE_LANEWISE(operator+, one + other)
  REPRIEVE_LANEWISE(operator-, one - other)
  REPRIEVE_LANEWISE(operator&, (one & other))
  REPRIEVE_LANEWISE(operator|, one | other)
  REPRIEVE_LANEWISE(without, one & ~other)
  REPRIEVE_LANEWISE(min, one < other ? one : other)
  REPRIEVE_LANEWISE(max, one > other ? one : other)
  // These two give all ones in a lane where it is so, and 0 elsewhere.
  REPRIEVE_LANEWISE(where_less, one < other)
  REPRIEVE_LANEWISE(where_equal, one == other)
#undef REPRIEVE_LANEWISE

  REPRIEVE_INLINE Simd operator~() const { REPRIEVE_RETURN_PARTS(~parts_[part]); }
  REPRIEVE_INLINE Simd operator<<(int bits) const { REPRIEVE_RETURN_PARTS(parts_[part] << bits); }

  // A sum of unsigned values that stops at the greatest.
  REPRIEVE_INLINE Simd plus_capped(const Simd& others) const {
    if constexpr (sizeof(Value) == 2 && kBytes == kVectorBytes) {
#if REPRIEVE_AVX512
      REPRIEVE_RETURN_PARTS(
          Part(_mm512_adds_epu16(__m512i(parts_[part]), __m512i(others.parts_[part]))));
#elif REPRIEVE_AVX2
      REPRIEVE_RETURN_PARTS(
          Part(_mm256_adds_epu16(__m256i(parts_[part]), __m256i(others.parts_[part]))));
#elif REPRIEVE_SSSE3
      REPRIEVE_RETURN_PARTS(
          Part(_mm_adds_epu16(__m128i(parts_[part]), __m128i(others.parts_[part]))));
#elif defined(__aarch64__)
      REPRIEVE_RETURN_PARTS(
          Part(vqaddq_u16(uint16x8_t(parts_[part]), uint16x8_t(others.parts_[part]))));
#elif defined(__wasm_simd128__)
      REPRIEVE_RETURN_PARTS(
          Part(wasm_u16x8_add_sat(v128_t(parts_[part]), v128_t(others.parts_[part]))));
#endif
    }
    return min(~others) + others;
  }

  // The chosen lanes, and 0 in the others.
  REPRIEVE_INLINE Simd only(Mask chosen) const {
    REPRIEVE_RETURN_PARTS(keep(parts_[part], chosen >> part * kInPart));
  }

  // Lane i gets lane `i | kBit`.
  template <int kBit>
  REPRIEVE_INLINE Simd with_bit() const {
    static_assert(kBit < kInPart);
    REPRIEVE_RETURN_PARTS(shuffle<kBit>(parts_[part], std::make_index_sequence<kInPart>()));
  }

  // One vector of bytes: lane i gets `from[lane i]`. A whole vector must be readable there.
  REPRIEVE_INLINE Simd pick(const std::uint8_t* from) const {
    static_assert(kSize == kVectorBytes && kParts == 1);
#if REPRIEVE_AVX512
    const __m512i picked =
        _mm512_maskz_permutexvar_epi8(~0ull, __m512i(parts_[0]), _mm512_loadu_si512(from));
#elif REPRIEVE_AVX2
    const auto* const halves = reinterpret_cast<const __m128i*>(from);
    const auto index = __m256i(parts_[0]);
    const __m256i low = _mm256_broadcastsi128_si256(_mm_loadu_si128(halves));
    const __m256i high = _mm256_broadcastsi128_si256(_mm_loadu_si128(halves + 1));
    const __m256i picked =
        _mm256_blendv_epi8(_mm256_shuffle_epi8(low, index), _mm256_shuffle_epi8(high, index),
                           _mm256_slli_epi16(index, 3));
#elif REPRIEVE_SSSE3
    const __m128i picked = _mm_shuffle_epi8(
        __m128i(load_part<Value>(reinterpret_cast<const char*>(from), 0)), __m128i(parts_[0]));
#elif defined(__aarch64__)
    const uint8x16_t picked = vqtbl1q_u8(vld1q_u8(from), uint8x16_t(parts_[0]));
#elif defined(__wasm_simd128__)
    const v128_t picked = wasm_i8x16_swizzle(wasm_v128_load(from), v128_t(parts_[0]));
#else
    // Built in two registers, since a vector loaded from single bytes would wait for them all.
    const auto* const index = reinterpret_cast<const std::uint8_t*>(parts_);
    std::uint64_t halves[2] = {};
    for (int lane = 0; lane < kSize; ++lane) {
      const int byte = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? lane % 8 : 7 - lane % 8;
      halves[lane / 8] |= std::uint64_t{from[index[lane]]} << 8 * byte;
    }
    const Words picked{halves[0], halves[1]};
#endif
    REPRIEVE_RETURN_PARTS(Part(picked));
  }
#undef REPRIEVE_RETURN_PARTS

  REPRIEVE_INLINE Mask equal(const Simd& others) const {
    Mask found = 0;
    for (int part = 0; part < kParts; ++part)
      found |= Mask(same(parts_[part], others.parts_[part])) << part * kInPart;
    return found;
  }

  // One vector: whether some lane is not 0.
  REPRIEVE_INLINE bool any() const {
    static_assert(kBytes == kVectorBytes && kParts == 1);
#if REPRIEVE_AVX512
    return _mm512_test_epi64_mask(__m512i(parts_[0]), __m512i(parts_[0]));
#elif REPRIEVE_AVX2
    return !_mm256_testz_si256(__m256i(parts_[0]), __m256i(parts_[0]));
#elif REPRIEVE_SSSE3
    return !_mm_testz_si128(__m128i(parts_[0]), __m128i(parts_[0]));
#elif defined(__aarch64__)
    return vmaxvq_u32(uint32x4_t(parts_[0]));
#elif defined(__wasm_simd128__)
    return wasm_v128_any_true(v128_t(parts_[0]));
#else
    return Words(parts_[0])[0] | Words(parts_[0])[1];
#endif
  }

  // One vector of bytes: whether some lane is less than that of the others.
  REPRIEVE_INLINE bool any_less(const Simd& others) const {
#if REPRIEVE_AVX512
    return _mm512_cmplt_epu8_mask(__m512i(parts_[0]), __m512i(others.parts_[0]));
#else
    return (others - min(others)).any();
#endif
  }

  REPRIEVE_INLINE Value sum() const { return fold(Fold::kSum); }
  REPRIEVE_INLINE Value least() const { return fold(Fold::kLeast); }
  REPRIEVE_INLINE Value greatest() const { return fold(Fold::kGreatest); }

 private:
  static constexpr int kBytes = std::min<int>(kVectorBytes, kSize * sizeof(Value));
  static constexpr int kInPart = kBytes / sizeof(Value), kParts = kSize / kInPart;
  static_assert(kSize % kInPart == 0);
  static constexpr long long kOnes = 0x0101010101010101;
  typedef Value Part __attribute__((vector_size(kBytes)));
  typedef std::uint64_t Words __attribute__((vector_size(16)));
  enum class Fold { kSum, kLeast, kGreatest };

  template <class From>
  static REPRIEVE_INLINE Part load_part(const char* from, int part) {
    typedef From Slice __attribute__((vector_size(kInPart * sizeof(From))));
    Slice slice;
    std::memcpy(&slice, from + part * sizeof slice, sizeof slice);
    // GCC makes several instructions of the general form.
    [[maybe_unused]] constexpr int kFrom = sizeof(From),
                                   kTo = kBytes == kVectorBytes ? sizeof(Value) : 0;
#if REPRIEVE_AVX512
    if constexpr (kFrom == 1 && kTo == 2) return Part(_mm512_cvtepu8_epi16(__m256i(slice)));
    if constexpr (kFrom == 1 && kTo == 4) return Part(_mm512_cvtepu8_epi32(__m128i(slice)));
    if constexpr (kFrom == 2 && kTo == 4) return Part(_mm512_cvtepu16_epi32(__m256i(slice)));
#elif REPRIEVE_AVX2
    if constexpr (kFrom == 1 && kTo == 2) return Part(_mm256_cvtepu8_epi16(__m128i(slice)));
    if constexpr (kFrom == 1 && kTo == 4)
      return Part(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(std::int64_t(slice))));
    if constexpr (kFrom == 2 && kTo == 4) return Part(_mm256_cvtepu16_epi32(__m128i(slice)));
#elif REPRIEVE_SSSE3
    if constexpr (kFrom == 1 && kTo == 2)
      return Part(_mm_cvtepu8_epi16(_mm_cvtsi64_si128(std::int64_t(slice))));
    if constexpr (kFrom == 1 && kTo == 4)
      return Part(_mm_cvtepu8_epi32(_mm_cvtsi32_si128(std::int32_t(slice))));
    if constexpr (kFrom == 2 && kTo == 4)
      return Part(_mm_cvtepu16_epi32(_mm_cvtsi64_si128(std::int64_t(slice))));
#endif
    return __builtin_convertvector(slice, Part);
  }

  static REPRIEVE_INLINE Part spread(Mask chosen) {
#if REPRIEVE_AVX512
    return Part(_mm512_maskz_set1_epi8(chosen, 1));
#elif REPRIEVE_AVX2
    const __m256i source = _mm256_setr_epi64x(0, kOnes, 2 * kOnes, 3 * kOnes);
    const auto bytes = Part(_mm256_shuffle_epi8(_mm256_set1_epi32(int(chosen)), source));
    return -Part((bytes & lane_bits()) == lane_bits());
#else
    static constexpr auto kBits =
        indexes<std::uint8_t, 8 * 256>([](int index) { return index / 8 >> index % 8 & 1; });
    std::uint64_t low, high;
    std::memcpy(&low, &kBits[8 * (chosen & 255)], 8);
    std::memcpy(&high, &kBits[8 * (chosen >> 8 & 255)], 8);
    return Part(Words{low, high});
#endif
  }

  static REPRIEVE_INLINE Part keep(Part part, Mask chosen) {
    static_assert(sizeof(Value) > 1);
#if REPRIEVE_AVX512
    if constexpr (sizeof(Value) == 2) return Part(_mm512_maskz_mov_epi16(chosen, __m512i(part)));
    if constexpr (sizeof(Value) == 4) return Part(_mm512_maskz_mov_epi32(chosen, __m512i(part)));
    if constexpr (sizeof(Value) == 8) return Part(_mm512_maskz_mov_epi64(chosen, __m512i(part)));
#else
    return part & Part(((Part{} + Value(chosen)) & lane_bits()) == lane_bits());
#endif
  }

  static REPRIEVE_INLINE Mask same(Part one, Part other) {
#if REPRIEVE_AVX512
    if constexpr (sizeof(Value) == 2) return _mm512_cmpeq_epi16_mask(__m512i(one), __m512i(other));
    if constexpr (sizeof(Value) == 4) return _mm512_cmpeq_epi32_mask(__m512i(one), __m512i(other));
    if constexpr (sizeof(Value) == 8) return _mm512_cmpeq_epi64_mask(__m512i(one), __m512i(other));
#elif REPRIEVE_AVX2
    const auto equal = __m256i(one == other);
    if constexpr (sizeof(Value) == 1) return std::uint32_t(_mm256_movemask_epi8(equal));
    if constexpr (sizeof(Value) == 2)
      return _mm_movemask_epi8(
          _mm_packs_epi16(_mm256_castsi256_si128(equal), _mm256_extracti128_si256(equal, 1)));
    if constexpr (sizeof(Value) == 4) return _mm256_movemask_ps(_mm256_castsi256_ps(equal));
    if constexpr (sizeof(Value) == 8) return signs(equal);
#elif REPRIEVE_SSSE3
    const auto equal = __m128i(one == other);
    if constexpr (sizeof(Value) == 1) return _mm_movemask_epi8(equal);
    if constexpr (sizeof(Value) == 2) return _mm_movemask_epi8(_mm_packs_epi16(equal, __m128i{}));
    if constexpr (sizeof(Value) == 4) return _mm_movemask_ps(_mm_castsi128_ps(equal));
    if constexpr (sizeof(Value) == 8) return _mm_movemask_pd(_mm_castsi128_pd(equal));
#elif defined(__wasm_simd128__)
    const auto equal = v128_t(one == other);
    if constexpr (sizeof(Value) == 1) return wasm_i8x16_bitmask(equal);
    if constexpr (sizeof(Value) == 2) return wasm_i16x8_bitmask(equal);
    if constexpr (sizeof(Value) == 4) return wasm_i32x4_bitmask(equal);
    if constexpr (sizeof(Value) == 8) return wasm_i64x2_bitmask(equal);
#else
    const auto halves = Words(Part(one == other) & lane_bits());
    if constexpr (sizeof(Value) == 1)  // A product gathers the bytes in its top one.
      return Mask(halves[0] * kOnes >> 56 | halves[1] * kOnes >> 56 << 8);
    std::uint64_t found = halves[0] | halves[1];
    for (std::size_t shift = 32; shift >= 8 * sizeof(Value); shift /= 2) found |= found >> shift;
    return Mask(found & ((1 << kInPart) - 1));
#endif
  }

  // Bit i in lane i, starting again where a value has no more bits.
  static REPRIEVE_INLINE Part lane_bits() {
    static constexpr auto kBits =
        indexes<Value, kInPart>([](int lane) { return 1u << lane % (8 * sizeof(Value)); });
    return load_part<Value>(reinterpret_cast<const char*>(&kBits), 0);
  }

  template <int kBit, std::size_t... kLane>
  static REPRIEVE_INLINE Part shuffle(Part part, std::index_sequence<kLane...>) {
#if defined(__clang__)
    return __builtin_shufflevector(part, part, (kLane | kBit)...);
#else
    return __builtin_shuffle(part, Part{Value(kLane | kBit)...});
#endif
  }

  template <class Number>
  static REPRIEVE_INLINE Number join(Fold how, Number one, Number other) {
    if (how == Fold::kSum) return one + other;
    if (how == Fold::kLeast) return one < other ? one : other;
    return one > other ? one : other;
  }

  REPRIEVE_INLINE Value fold(Fold how) const {
    Part joined = parts_[0];
    for (int part = 1; part < kParts; ++part) joined = join(how, joined, parts_[part]);
    return fold_halves<kBytes>(how, joined);
  }

  template <int kWidth, class Vector>
  static REPRIEVE_INLINE Value fold_halves(Fold how, const Vector& vector) {
#if REPRIEVE_AVX2 || REPRIEVE_SSSE3
    if constexpr (kWidth == 16 && std::is_same_v<Value, std::uint16_t>)
      if (how == Fold::kLeast) return Value(_mm_cvtsi128_si32(_mm_minpos_epu16(__m128i(vector))));
#endif
    if constexpr (kWidth == 2 * sizeof(Value)) {
      return join<Value>(how, vector[0], vector[1]);
    } else {
      typedef Value Half __attribute__((vector_size(kWidth / 2)));
      Half low, high;
      std::memcpy(&low, &vector, kWidth / 2);
      std::memcpy(&high, reinterpret_cast<const char*>(&vector) + kWidth / 2, kWidth / 2);
      return fold_halves<kWidth / 2>(how, join(how, low, high));
    }
  }

  // A function that is compiled for an older target would align it less.
  alignas(kBytes) Part parts_[kParts];
};

REPRIEVE_TARGET_END
