// How many words hold each letter, or what they weigh, for all letters at once.
#pragma once

#include "list_items.hpp"
#include "support/lanes.hpp"

REPRIEVE_TARGET_BEGIN

template <class Sum, int kLetters, class Letters, class Cost>
REPRIEVE_INLINE void add_weight(Lanes<Sum, kLetters>& sums, Letters letters, Cost weight) {
#if REPRIEVE_AVX2
  sums = sums + Lanes<Sum, kLetters>::all(Sum(weight)).only(letters);
#else
  for (int letter : Members(letters)) sums.add_at(letter, Sum(weight));
#endif
}

#if REPRIEVE_AVX2

// A byte for each of 32 letters.
class LetterCounts {
 public:
  static constexpr int kMost = 248;

#if REPRIEVE_AVX512
  // Sixteen words at a time: each byte of their letters is transposed, and its bits are counted.
  static REPRIEVE_INLINE LetterCounts of(const ListItem<std::uint32_t>* items, int size) {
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
    LetterCounts counts;
    counts.bytes_ =
        _mm256_add_epi8(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64(sums, 1));
    return counts;
  }
#else
  static REPRIEVE_INLINE LetterCounts of(const ListItem<std::uint32_t>* items, int size) {
    LetterCounts counts;
    for (int index = 0; index < size; ++index) counts += LetterCounts(items[index].letters);
    return counts;
  }
#endif

  REPRIEVE_INLINE LetterCounts() : bytes_(_mm256_setzero_si256()) {}

  // The counts for one word.
  REPRIEVE_INLINE explicit LetterCounts(std::uint32_t letters)
      : bytes_(_mm256_abs_epi8(spread(letters))) {}

  REPRIEVE_INLINE void operator+=(const LetterCounts& other) {
    bytes_ = _mm256_add_epi8(bytes_, other.bytes_);
  }

  REPRIEVE_INLINE std::uint32_t letters_with(int words) const {
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes_, _mm256_set1_epi8(char(words))));
  }

  template <class Count>
  REPRIEVE_INLINE Lanes<Count, 32> widen() const {
    return Lanes<Count, 32>::widened(&bytes_);
  }

 private:
  // Each bit becomes a byte of ones or of zeros.
  static REPRIEVE_INLINE __m256i spread(std::uint32_t letters) {
    constexpr long long kOnes = 0x0101010101010101;
    const __m256i source = _mm256_setr_epi64x(0, kOnes, 2 * kOnes, 3 * kOnes);
    const __m256i select = _mm256_set1_epi64x(0x8040201008040201);
    const __m256i bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(letters), source);
    return _mm256_cmpeq_epi8(_mm256_and_si256(bytes, select), select);
  }

  __m256i bytes_;
};

#else

// The same in ordinary integers. Byte `letter / 8` of part `letter % 8` is the letter's count.
class LetterCounts {
 public:
  static constexpr int kMost = 255;

  static REPRIEVE_INLINE LetterCounts of(const ListItem<std::uint32_t>* items, int size) {
    LetterCounts counts;
    for (int index = 0; index < size; ++index) counts += LetterCounts(items[index].letters);
    return counts;
  }

  LetterCounts() = default;

  REPRIEVE_INLINE explicit LetterCounts(std::uint32_t letters) {
    for (int part = 0; part < 8; ++part) parts_[part] = letters >> part & kOnes;
  }

  REPRIEVE_INLINE void operator+=(const LetterCounts& other) {
    for (int part = 0; part < 8; ++part) parts_[part] += other.parts_[part];
  }

  // Counts must be below 128, so that only a byte that was zero leaves its top bit clear.
  REPRIEVE_INLINE std::uint32_t letters_with(int words) const {
    std::uint32_t others = 0;
    for (int part = 0; part < 8; ++part)
      others |= (((parts_[part] ^ words * kOnes) + 127 * kOnes) >> 7 & kOnes) << part;
    return ~others;
  }

  template <class Count>
  REPRIEVE_INLINE Lanes<Count, 32> widen() const {
    Count counts[32];
    for (int byte = 0; byte < 4; ++byte)
      for (int part = 0; part < 8; ++part) counts[8 * byte + part] = parts_[part] >> 8 * byte & 255;
    return Lanes<Count, 32>::load(counts);
  }

 private:
  static constexpr std::uint32_t kOnes = 0x01010101;

  std::uint32_t parts_[8] = {};
};

#endif

// The same for 64 letters, as two halves.
class WideCounts {
 public:
  static constexpr int kMost = LetterCounts::kMost;

  static REPRIEVE_INLINE WideCounts of(const ListItem<std::uint64_t>* items, int size) {
    WideCounts counts;
    for (int index = 0; index < size; ++index) counts += WideCounts(items[index].letters);
    return counts;
  }

  REPRIEVE_INLINE WideCounts() {}

  REPRIEVE_INLINE explicit WideCounts(std::uint64_t letters)
      : low_(std::uint32_t(letters)), high_(std::uint32_t(letters >> 32)) {}

  REPRIEVE_INLINE void operator+=(const WideCounts& other) {
    low_ += other.low_;
    high_ += other.high_;
  }

  REPRIEVE_INLINE std::uint64_t letters_with(int words) const {
    return low_.letters_with(words) | std::uint64_t{high_.letters_with(words)} << 32;
  }

  template <class Count>
  REPRIEVE_INLINE Lanes<Count, 64> widen() const {
    const Lanes<Count, 32> halves[] = {low_.widen<Count>(), high_.widen<Count>()};
    return Lanes<Count, 64>::load(halves);
  }

 private:
  LetterCounts low_, high_;
};

template <class Traits>
using CountsFor = std::conditional_t<Traits::kLetters == 32, LetterCounts, WideCounts>;

REPRIEVE_TARGET_END
