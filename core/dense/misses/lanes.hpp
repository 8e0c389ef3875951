// A vector of values, one for each set of lane letters missed.
#pragma once

#include <utility>

#include "support/target.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

constexpr int kWidestVector = REPRIEVE_AVX512 ? 64 : REPRIEVE_AVX2 ? 32 : 16;

template <class Number, bool kIsWorstCase, int kBytes>
struct Vectors {
  using Value = Number;
  static constexpr bool kWorstCase = kIsWorstCase;
  static constexpr int kVectorBytes = kBytes;
  static constexpr int kLanes = kVectorBytes / sizeof(Value);
  static constexpr int kLaneLetters = __builtin_ctz(kLanes);
  typedef Value Lanes __attribute__((vector_size(kVectorBytes)));
  typedef std::uint8_t Bytes __attribute__((vector_size(kLanes)));
  typedef std::uint16_t Pairs __attribute__((vector_size(2 * kLanes)));

  static REPRIEVE_INLINE Lanes least(Lanes one, Lanes other) { return one < other ? one : other; }
  static REPRIEVE_INLINE Lanes most(Lanes one, Lanes other) { return one < other ? other : one; }

  // The cost of two groups of one guess together.
  static REPRIEVE_INLINE Lanes join(Lanes one, Lanes other) {
    return kWorstCase ? most(one, other) : add(one, other);
  }

  // Wide values are scaled so that they cannot overflow.
  static REPRIEVE_INLINE Lanes add(Lanes one, Lanes other) {
    return sizeof(Value) == 2 && !kWorstCase ? add_capped(one, other) : one + other;
  }

  // Stops at the greatest value.
  static REPRIEVE_INLINE Lanes add_capped(Lanes one, Lanes other) {
#if REPRIEVE_AVX512
    if constexpr (sizeof(Value) == 2 && kBytes == kWidestVector)
      return Lanes(_mm512_adds_epu16(__m512i(one), __m512i(other)));
#elif REPRIEVE_AVX2
    if constexpr (sizeof(Value) == 2 && kBytes == kWidestVector)
      return Lanes(_mm256_adds_epu16(__m256i(one), __m256i(other)));
#endif
    return least(one, ~other) + other;
  }

  // GCC makes several instructions of the general form.
  template <class Stored>
  static REPRIEVE_INLINE Lanes widen(Stored stored) {
    [[maybe_unused]] constexpr int kFrom = sizeof(Stored) / kLanes,
                                   kTo = kBytes == kWidestVector ? sizeof(Value) : 0;
#if REPRIEVE_AVX512
    if constexpr (kFrom == 1 && kTo == 2) return Lanes(_mm512_cvtepu8_epi16(__m256i(stored)));
    if constexpr (kFrom == 1 && kTo == 4) return Lanes(_mm512_cvtepu8_epi32(__m128i(stored)));
    if constexpr (kFrom == 2 && kTo == 4) return Lanes(_mm512_cvtepu16_epi32(__m256i(stored)));
#elif REPRIEVE_AVX2
    if constexpr (kFrom == 1 && kTo == 2) return Lanes(_mm256_cvtepu8_epi16(__m128i(stored)));
    if constexpr (kFrom == 2 && kTo == 4) return Lanes(_mm256_cvtepu16_epi32(__m128i(stored)));
#endif
    return __builtin_convertvector(stored, Lanes);
  }

  // Each lane takes the value of the lane in which `kLetter` is missed too.
  template <int kLetter>
  static REPRIEVE_INLINE Lanes after_miss(Lanes lanes) {
    return after_miss<kLetter>(lanes, std::make_index_sequence<kLanes>());
  }

  template <int kLetter, std::size_t... kLane>
  static REPRIEVE_INLINE Lanes after_miss(Lanes lanes, std::index_sequence<kLane...>) {
#if defined(__clang__)
    return __builtin_shufflevector(lanes, lanes, (kLane | 1 << kLetter)...);
#else
    return __builtin_shuffle(lanes, Lanes{Value(kLane | 1 << kLetter)...});
#endif
  }
};

}  // namespace misses
REPRIEVE_TARGET_END
