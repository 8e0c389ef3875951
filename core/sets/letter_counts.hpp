// How many words hold each of 32 letters: a byte for each letter, all worked on at once.
#pragma once

#include "support/target.hpp"

REPRIEVE_TARGET_BEGIN

#if REPRIEVE_AVX2

class LetterCounts {
 public:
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

  // Sets `to[letter]` to its count for the `open` letters, and to 0 for the rest.
  REPRIEVE_INLINE void widen(std::uint32_t open, std::uint16_t* to) const {
    const __m256i kept = _mm256_and_si256(bytes_, spread(open));
    store256(to, _mm256_cvtepu8_epi16(_mm256_castsi256_si128(kept)));
    store256(to + 16, _mm256_cvtepu8_epi16(_mm256_extracti128_si256(kept, 1)));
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

  REPRIEVE_INLINE void widen(std::uint32_t open, std::uint16_t* to) const {
    std::uint32_t kept[8];
    for (int part = 0; part < 8; ++part) kept[part] = parts_[part] & (open >> part & kOnes) * 255;
    for (int byte = 0; byte < 4; ++byte)
      for (int part = 0; part < 8; ++part) to[8 * byte + part] = kept[part] >> 8 * byte & 255;
  }

 private:
  static constexpr std::uint32_t kOnes = 0x01010101;

  std::uint32_t parts_[8] = {};
};

#endif

REPRIEVE_TARGET_END
