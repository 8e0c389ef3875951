// How many words hold each letter, or what they weigh, for all letters at once.
#pragma once

#include "list_items.hpp"

REPRIEVE_TARGET_BEGIN

template <class Sum, int kLetters, class Letters, class Cost>
REPRIEVE_INLINE void add_weight(Simd<Sum, kLetters>& sums, Letters letters, Cost weight) {
#if REPRIEVE_AVX2
  sums = sums + Simd<Sum, kLetters>::all(Sum(weight)).only(letters);
#else
  for (int letter : Members(letters)) sums.add_at(letter, Sum(weight));
#endif
}

// A byte for each letter. `LetterCounts::ones(letters)` has the counts for one word.
template <class Letters>
using LetterCounts = Simd<std::uint8_t, 8 * sizeof(Letters)>;

constexpr int kMostCounted = 248;  // A count must fit its byte.

template <class Letters>
REPRIEVE_INLINE LetterCounts<Letters> count_letters(const ListItem<Letters>* items, int size) {
  LetterCounts<Letters> counts{};
  for (int index = 0; index < size; ++index) counts = counts + counts.ones(items[index].letters);
  return counts;
}

#if REPRIEVE_AVX512
// Sixteen words at a time: each byte of their letters is transposed, and its bits are counted.
REPRIEVE_INLINE LetterCounts<std::uint32_t> count_letters(const ListItem<std::uint32_t>* items,
                                                          int size) {
  constexpr long long kFirsts = 0x3830282018100800, kOnes = 0x0101010101010101;
  const __m512i by_byte =
      _mm512_set1_epi64(kFirsts) + _mm512_setr_epi64(0, kOnes, 2 * kOnes, 3 * kOnes, 64 * kOnes,
                                                     65 * kOnes, 66 * kOnes, 67 * kOnes);
  __m512i sums = _mm512_setzero_si512();
  for (int start = 0; start < size; start += 16) {
    const std::uint32_t lanes = _bzhi_u32(0xFFFF, size - start);
    const __m512i bytes =
        _mm512_permutex2var_epi8(_mm512_maskz_loadu_epi64(lanes, items + start), by_byte,
                                 _mm512_maskz_loadu_epi64(lanes >> 8, items + start + 8));
    sums = _mm512_add_epi8(sums, _mm512_popcnt_epi8(transpose_bits(bytes)));
  }
  const __m256i counts =
      _mm256_add_epi8(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64(sums, 1));
  return LetterCounts<std::uint32_t>::load(&counts);
}
#endif

REPRIEVE_TARGET_END
