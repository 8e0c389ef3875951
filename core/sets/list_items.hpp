// Passes over an array of words: parting it by a letter, and finding the letters of a part.
#pragma once

#include "support/simd.hpp"

REPRIEVE_TARGET_BEGIN

template <class Letters>
struct ListItem {
  Letters letters;
  std::uint32_t word;
};

// The letters of some word of a set, and of every word.
template <class Letters>
struct HeldLetters {
  Letters some = 0, all = ~Letters{0};
};

template <class Letters>
class ListItems {
 public:
  using Item = ListItem<Letters>;
  static constexpr int kSpare = 8;  // Room for a vector store past the end of a list.

#if REPRIEVE_AVX512
  // Returns the number of misses.
  static REPRIEVE_INLINE int partition(const Item* items, int size, int letter, Item* misses,
                                       Item* hits) {
    const __m512i wanted = _mm512_maskz_set1_epi64(kLetterLanes, std::int64_t{1} << letter);
    int missed = 0, held = 0;
    const auto part = [&](__m512i vector, std::uint32_t lanes) REPRIEVE_TARGET {
      std::uint32_t holding = _mm512_test_epi64_mask(vector, wanted);
      if (kLanes == 2) holding *= 3;
      _mm512_storeu_si512(hits + held, _mm512_maskz_compress_epi64(holding, vector));
      _mm512_storeu_si512(misses + missed, _mm512_maskz_compress_epi64(~holding, vector));
      held += count(holding) / kLanes;
      missed += (count(lanes) - count(holding)) / kLanes;
    };
    int index = 0;
    for (; index + kInVector < size; index += kInVector)
      part(_mm512_loadu_si512(items + index), 255);
    const std::uint32_t last = first_lanes(size - index);
    part(_mm512_maskz_loadu_epi64(last, items + index), last);
    return missed;
  }

  static REPRIEVE_INLINE HeldLetters<Letters> span(const Item* items, int size) {
    Spans spans;
    int index = 0;
    for (; index + kInVector < size; index += kInVector)
      spans.add(_mm512_loadu_si512(items + index), 255);
    const std::uint32_t last = first_lanes(size - index);
    spans.add(_mm512_maskz_loadu_epi64(last, items + index), last);
    return spans.joined();
  }

  // Copies the `chosen` ones of up to 64 items, which have spare room after them.
  static REPRIEVE_INLINE HeldLetters<Letters> pick(const Item* items, int size,
                                                   std::uint64_t chosen, Item* to) {
    Spans spans;
    for (int index = 0; index < size; index += kInVector, chosen >>= kInVector) {
      const std::uint32_t lanes = kLanes == 1 ? chosen & 255 : _pdep_u32(chosen, kLetterLanes) * 3;
      const __m512i vector = _mm512_loadu_si512(items + index);
      _mm512_storeu_si512(to, _mm512_maskz_compress_epi64(lanes, vector));
      to += count(lanes) / kLanes;
      spans.add(vector, lanes);
    }
    return spans.joined();
  }

 private:
  // An item takes one or two lanes of 64 bits, and its letters are in the first.
  static constexpr int kLanes = sizeof(Item) / 8, kInVector = 8 / kLanes;
  static constexpr std::uint32_t kLetterLanes = kLanes == 1 ? 0xFF : 0x55;

  static REPRIEVE_INLINE std::uint32_t first_lanes(int items) { return (1u << items * kLanes) - 1; }

  struct Spans {
    REPRIEVE_INLINE Spans() : some(_mm512_setzero_si512()), all(_mm512_set1_epi64(-1)) {}

    REPRIEVE_INLINE void add(__m512i vector, std::uint32_t lanes) {
      some = _mm512_mask_or_epi64(some, lanes, some, vector);
      all = _mm512_mask_and_epi64(all, lanes, all, vector);
    }

    REPRIEVE_INLINE HeldLetters<Letters> joined() const {
      if constexpr (kLanes == 2)
        return {Letters(_mm512_mask_reduce_or_epi64(kLetterLanes, some)),
                Letters(_mm512_mask_reduce_and_epi64(kLetterLanes, all))};
      // The letters that some word lacks go in the unused halves, so that one pass finds both.
      const std::uint64_t both =
          _mm512_reduce_or_epi64(_mm512_mask_shuffle_epi32(some, 0xAAAA, ~all, _MM_PERM_CCAA));
      return {Letters(both), Letters(~both >> 32)};
    }

    __m512i some, all;
  };
#else
  // Returns the number of misses.
  static int partition(const Item* words, int size, int letter, Item* misses, Item* hits) {
    int index = 0, held = 0;
#if REPRIEVE_AVX2
    if constexpr (kPacked) {
      for (; index + 16 <= size; index += 16)
        held += partition_fours<4>(words + index, letter, misses + index - held, hits + held);
      for (; index + 4 <= size; index += 4)
        held += partition_fours<1>(words + index, letter, misses + index - held, hits + held);
    }
#endif
    for (; index < size; ++index) {
      const Item item = misses[index - held] = hits[held] = words[index];
      held += item.letters >> letter & 1;
    }
    return size - held;
  }

  static HeldLetters<Letters> span(const Item* items, int size) {
    std::uint64_t some = 0, all = ~some;  // Whole lanes at a time, so that the loop vectorises.
    for (int index = 0; index < size; ++index) {
      std::uint64_t lane;
      std::memcpy(&lane, items + index, sizeof lane);
      some |= lane;
      all &= lane;
    }
    HeldLetters<Letters> span;
    std::memcpy(&span.some, &some, sizeof span.some);
    std::memcpy(&span.all, &all, sizeof span.all);
    return span;
  }

 private:
  // Whether an item is one 64-bit lane of a vector.
  static constexpr bool kPacked = sizeof(Item) == 8;

#if REPRIEVE_AVX2
  // For each choice among four items, the lanes that pack the chosen ones together.
  static constexpr auto kPack = [] {
    std::array<std::array<int, 8>, 16> lanes{};
    for (int chosen = 0; chosen < 16; ++chosen)
      for (int lane = 0, to = 0; lane < 8; ++lane)
        if (chosen >> lane / 2 & 1) lanes[chosen][to++] = lane;
    return lanes;
  }();

  // Returns the number of hits.
  template <int kFours>
  static REPRIEVE_INLINE int partition_fours(const Item* words, int letter, Item* misses,
                                             Item* hits) {
    __m256i held[kFours], lacking[kFours];
    std::uint32_t chosen[kFours];
    for (int four = 0; four < kFours; ++four) {
      const __m256i items = load256(words + 4 * four);
      chosen[four] = signs(_mm256_sllv_epi64(items, _mm256_set1_epi64x(63 - letter)));
      held[four] = _mm256_permutevar8x32_epi32(items, load256(&kPack[chosen[four]]));
      lacking[four] = _mm256_permutevar8x32_epi32(items, load256(&kPack[chosen[four] ^ 15]));
    }
    int total = 0;
    for (int four = 0; four < kFours; ++four) {
      store256(hits + total, held[four]);
      store256(misses + 4 * four - total, lacking[four]);
      total += count(chosen[four]);
    }
    return total;
  }
#endif
#endif
};

REPRIEVE_TARGET_END
