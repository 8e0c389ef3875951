// Fixed arrays of integers that are worked on all at once, with the widest vectors of the target.
#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "target.hpp"

REPRIEVE_TARGET_BEGIN

template <class Value, int kSize>
class Lanes {
 public:
  using Mask = std::conditional_t<(kSize > 32), std::uint64_t, std::uint32_t>;  // A bit for a lane.

  Lanes() = default;

  static REPRIEVE_INLINE Lanes all(Value value) {
    Lanes lanes;
    for (Part& part : lanes.parts_) part = Part{} + value;
    return lanes;
  }

  static REPRIEVE_INLINE Lanes load(const void* from) {
    Lanes lanes;
    for (int part = 0; part < kParts; ++part)
      std::memcpy(&lanes.parts_[part], static_cast<const char*>(from) + part * kBytes, kBytes);
    return lanes;
  }

#if REPRIEVE_AVX2
  // From a byte for each lane.
  static REPRIEVE_INLINE Lanes widened(const void* from) {
    Lanes lanes;
    for (int part = 0; part < kParts; ++part) {
      __m256i bytes{};
      std::memcpy(&bytes, static_cast<const char*>(from) + part * kInPart, kInPart);
      const __m128i half = _mm256_castsi256_si128(bytes);
#if REPRIEVE_AVX512
      lanes.parts_[part] =
          Part(sizeof(Value) == 2 ? _mm512_cvtepu8_epi16(bytes) : _mm512_cvtepu8_epi32(half));
#else
      lanes.parts_[part] =
          Part(sizeof(Value) == 2 ? _mm256_cvtepu8_epi16(half) : _mm256_cvtepu8_epi32(half));
#endif
    }
    return lanes;
  }
#endif

  REPRIEVE_INLINE void add_at(int lane, Value value) {
    parts_[lane / kInPart][lane % kInPart] += value;
  }

  REPRIEVE_INLINE void store(void* to) const {
    for (int part = 0; part < kParts; ++part)
      std::memcpy(static_cast<char*>(to) + part * kBytes, &parts_[part], kBytes);
  }

#define REPRIEVE_LANEWISE(name, result)                           \
  REPRIEVE_INLINE Lanes name(const Lanes& others) const {         \
    Lanes lanes;                                                  \
    for (int part = 0; part < kParts; ++part) {                   \
      const Part one = parts_[part], other = others.parts_[part]; \
      lanes.parts_[part] = result;                                \
    }                                                             \
    return lanes;                                                 \
  }
  REPRIEVE_LANEWISE(operator+, one + other)
  REPRIEVE_LANEWISE(operator-, one - other)
  REPRIEVE_LANEWISE(operator&, (one & other))
  REPRIEVE_LANEWISE(operator|, one | other)
  REPRIEVE_LANEWISE(without, one & ~other)
  REPRIEVE_LANEWISE(max, one > other ? one : other)
#undef REPRIEVE_LANEWISE

  REPRIEVE_INLINE Lanes operator<<(int bits) const {
    Lanes lanes;
    for (int part = 0; part < kParts; ++part) lanes.parts_[part] = parts_[part] << bits;
    return lanes;
  }

  // The chosen lanes, and zero in the others.
  REPRIEVE_INLINE Lanes only(Mask chosen) const {
    Lanes lanes;
    for (int part = 0; part < kParts; ++part)
      lanes.parts_[part] = keep(parts_[part], chosen >> part * kInPart);
    return lanes;
  }

  REPRIEVE_INLINE Mask equal(const Lanes& others) const {
    Mask found = 0;
    for (int part = 0; part < kParts; ++part)
      found |= Mask(same(parts_[part], others.parts_[part])) << part * kInPart;
    return found;
  }

  REPRIEVE_INLINE Value sum() const {
    return fold([](auto& one, const auto& other) REPRIEVE_TARGET { one += other; });
  }

  REPRIEVE_INLINE Value least() const {
    return fold([](auto& one, const auto& other)
                    REPRIEVE_TARGET { one = one < other ? one : other; },
                true);
  }

  REPRIEVE_INLINE Value greatest() const {
    return fold([](auto& one, const auto& other)
                    REPRIEVE_TARGET { one = one > other ? one : other; });
  }

 private:
  static constexpr int kBytes = REPRIEVE_AVX512 ? 64 : REPRIEVE_AVX2 ? 32 : 16;
  static constexpr int kInPart = kBytes / sizeof(Value), kParts = kSize / kInPart;
  static_assert(kSize % kInPart == 0);
  typedef Value Part __attribute__((vector_size(kBytes)));

  static REPRIEVE_INLINE Part keep(Part part, Mask chosen) {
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
    if constexpr (sizeof(Value) == 2)
      return _mm_movemask_epi8(
          _mm_packs_epi16(_mm256_castsi256_si128(equal), _mm256_extracti128_si256(equal, 1)));
    if constexpr (sizeof(Value) == 4) return _mm256_movemask_ps(_mm256_castsi256_ps(equal));
    if constexpr (sizeof(Value) == 8) return signs(equal);
#else
    std::uint64_t halves[2];
    const Part bits = Part(one == other) & lane_bits();
    std::memcpy(halves, &bits, kBytes);
    std::uint64_t found = halves[0] | halves[1];
    for (std::size_t shift = 32; shift >= 8 * sizeof(Value); shift /= 2) found |= found >> shift;
    return Mask(found & ((1 << kInPart) - 1));
#endif
  }

  static REPRIEVE_INLINE Part lane_bits() {
    Part bits{};
#pragma GCC unroll 16
    for (int lane = 0; lane < kInPart; ++lane) bits[lane] = Value(1u << lane);
    return bits;
  }

  template <class Join>
  REPRIEVE_INLINE Value fold(Join join, bool is_least = false) const {
    Part joined = parts_[0];
    for (int part = 1; part < kParts; ++part) join(joined, parts_[part]);
    return fold_halves<kBytes>(joined, join, is_least);
  }

  template <int kWidth, class Vector, class Join>
  static REPRIEVE_INLINE Value fold_halves(const Vector& vector, Join join,
                                           [[maybe_unused]] bool is_least) {
#if REPRIEVE_AVX2
    if constexpr (kWidth == 16 && std::is_same_v<Value, std::uint16_t>)
      if (is_least) return Value(_mm_cvtsi128_si32(_mm_minpos_epu16(__m128i(vector))));
#endif
    if constexpr (kWidth == 2 * sizeof(Value)) {
      Value joined = vector[0];
      join(joined, Value(vector[1]));
      return joined;
    } else {
      typedef Value Half __attribute__((vector_size(kWidth / 2)));
      Half low, high;
      std::memcpy(&low, &vector, kWidth / 2);
      std::memcpy(&high, reinterpret_cast<const char*>(&vector) + kWidth / 2, kWidth / 2);
      join(low, high);
      return fold_halves<kWidth / 2>(low, join, is_least);
    }
  }

  // A function that is compiled for an older target would align it less.
  alignas(kBytes) Part parts_[kParts];
};

REPRIEVE_TARGET_END
