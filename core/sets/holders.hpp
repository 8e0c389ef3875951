// Which words of a frame hold each letter, and from that the letters of any set of them.
#pragma once

#include "letter_counts.hpp"
#include "support/problem.hpp"

REPRIEVE_TARGET_BEGIN

constexpr int kFrameWords = 64;

template <class Traits>
class Holders {
 public:
  using Letters = typename Traits::Letters;
  using Words = std::uint64_t;
  using Counts = Simd<std::uint16_t, Traits::kLetters>;
  using ByteCounts = LetterCounts<Letters>;

  Holders() {}  // GCC would compile a default one for the oldest target.

  // `letters` has those of each word, and outlives this frame. What lies past `size` is ignored.
  REPRIEVE_INLINE void frame(const Letters* letters, int size) {
    letters_ = letters, size_ = size;
    if constexpr (Traits::kLetters == 32) {
      transpose(letters, holders_);
    } else {
      std::uint32_t halves[2][kFrameWords];
      for (int index = 0; index < kFrameWords; ++index)
        halves[0][index] = std::uint32_t(letters[index]),
        halves[1][index] = std::uint32_t(letters[index] >> 32);
      for (int half = 0; half < 2; ++half) transpose(halves[half], holders_ + 32 * half);
    }
    if constexpr (kTabulates) tabulate();
  }

  REPRIEVE_INLINE Words operator[](int letter) const { return holders_[letter]; }

  REPRIEVE_INLINE HeldLetters<Letters> span(Words words, [[maybe_unused]] int size) const {
    HeldLetters<Letters> span;
    if constexpr (REPRIEVE_AVX512 && !Traits::kWeighted) {
      const Counts held = counts(words);
      span = {~held.equal(Counts::all(0)), held.equal(Counts::all(std::uint16_t(size)))};
    } else if constexpr (REPRIEVE_AVX512) {
      using Sets = Simd<Words, Traits::kLetters>;
      const Sets held = Sets::load(holders_) & Sets::all(words);
      span = {~held.equal(Sets::all(0)), held.equal(Sets::all(words))};
    } else if constexpr (kTabulates) {
      const ByteCounts held = look_up(words);
      span = {~held.equal(ByteCounts::all(0)), held.equal(ByteCounts::all(std::uint8_t(size)))};
    } else {
      for (int index : Members(words)) span.some |= letters_[index], span.all &= letters_[index];
    }
    return span;
  }

  // How many of the words hold each letter. Only without weights.
  REPRIEVE_INLINE Counts counts(Words words) const {
#if REPRIEVE_AVX512
    const __m512i each = _mm512_set1_epi64(words);
    static constexpr auto kOrder =
        indexes<std::uint16_t, 32>([](int letter) { return letter % 8 * 4 + letter / 8; });
    __m512i ordered[Traits::kLetters / 32];
    for (int from = 0; from < Traits::kLetters; from += 32) {
      __m512i held[4];
      for (int part = 0; part < 4; ++part)
        held[part] = _mm512_popcnt_epi64(_mm512_load_si512(holders_ + from + 8 * part) & each);
      const __m512i packed = held[0] | held[1] << 16 | held[2] << 32 | held[3] << 48;
      ordered[from / 32] = _mm512_permutexvar_epi16(_mm512_loadu_si512(&kOrder), packed);
    }
    return Counts::load(ordered);
#else
    const ByteCounts held = look_up(words);
    return Counts::template load<std::uint8_t>(&held);
#endif
  }

 private:
  // Without an instruction that counts the bits of many masks, a table does.
  static constexpr bool kTabulates = !REPRIEVE_AVX512 && !Traits::kWeighted;

  // Counts the letters of every subset of each four words, so that any set takes 16 additions.
  void tabulate() {
    for (int four = 0; 4 * four < size_; ++four) {
      ByteCounts sums[16];
      sums[0] = {};
#pragma GCC unroll 4
      for (int word = 0; word < 4; ++word) {
        const auto row = ByteCounts::ones(letters_[4 * four + word]);
        const int with_word = 1 << word;
#pragma GCC unroll 8
        for (int others = 0; others < with_word; ++others)
          sums_[four][with_word + others] = sums[with_word + others] = sums[others] + row;
      }
    }
  }

  REPRIEVE_INLINE ByteCounts look_up(Words words) const {
    ByteCounts counts{};
    for (int four = 0; four < 8; ++four) counts = counts + sums_[four][words >> 4 * four & 15];
    if (size_ > 32)
      for (int four = 8; four < 16; ++four) counts = counts + sums_[four][words >> 4 * four & 15];
    return counts;
  }

  // Turns 32 letters of each word into the words of each letter.
#if REPRIEVE_AVX512
  REPRIEVE_INLINE void transpose(const std::uint32_t* letters, Words* holders) const {
    // Two bytes of 32 words each, in eights, the last word first.
    static constexpr auto kBytes =
        indexes<std::uint8_t, 64>([](int to) { return 4 * (to % 32 ^ 7) + to / 32; });
    // Eight letters of each half of the words.
    static constexpr auto kLetters =
        indexes<std::uint8_t, 64>([](int to) { return to % 4 * 8 + (to & 4) * 16 + to / 8; });
    for (int pair = 0; pair < 2; ++pair) {
      const __m512i bytes =
          _mm512_add_epi8(_mm512_loadu_si512(&kBytes), _mm512_set1_epi8(char(2 * pair)));
      __m512i halves[2];
      for (int half = 0; half < 2; ++half)
        halves[half] =
            transpose_bits(_mm512_permutex2var_epi8(_mm512_loadu_si512(letters + 32 * half), bytes,
                                                    _mm512_loadu_si512(letters + 32 * half + 16)));
      for (int byte = 0; byte < 2; ++byte) {
        const __m512i order =
            _mm512_add_epi8(_mm512_loadu_si512(&kLetters), _mm512_set1_epi8(char(32 * byte)));
        _mm512_store_si512(holders + 16 * pair + 8 * byte,
                           _mm512_permutex2var_epi8(halves[0], order, halves[1]));
      }
    }
  }
#elif REPRIEVE_AVX2
  void transpose(const std::uint32_t* letters, Words* holders) const {
    std::fill_n(holders, 32, 0);
    const __m256i by_byte = _mm256_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15,
                                             0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    const __m256i by_lane = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    for (int start = 0; start < size_; start += 32) {
      __m256i rows[4];  // Each becomes byte 0 of eight words, then byte 1, and so on.
      for (int row = 0; row < 4; ++row) {
        const __m256i eight = load256(letters + start + 8 * row);
        rows[row] = _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(eight, by_byte), by_lane);
      }
      const __m256i even01 = _mm256_unpacklo_epi64(rows[0], rows[1]),
                    odd01 = _mm256_unpackhi_epi64(rows[0], rows[1]);
      const __m256i even23 = _mm256_unpacklo_epi64(rows[2], rows[3]),
                    odd23 = _mm256_unpackhi_epi64(rows[2], rows[3]);
      __m256i bytes[4] = {_mm256_permute2x128_si256(even01, even23, 0x20),
                          _mm256_permute2x128_si256(odd01, odd23, 0x20),
                          _mm256_permute2x128_si256(even01, even23, 0x31),
                          _mm256_permute2x128_si256(odd01, odd23, 0x31)};
      for (int byte = 0; byte < 4; ++byte)
        for (int letter = 8 * byte + 7; letter >= 8 * byte; --letter) {
          holders[letter] |= Words{std::uint32_t(_mm256_movemask_epi8(bytes[byte]))} << start;
          bytes[byte] = _mm256_add_epi8(bytes[byte], bytes[byte]);
        }
    }
  }
#else
  void transpose(const std::uint32_t* letters, Words* holders) const {
    std::fill_n(holders, 32, 0);
    for (int index = 0; index < size_; ++index)
      for (int letter : Members(letters[index])) holders[letter] |= bit<Words>(index);
  }
#endif

  alignas(64) Words holders_[Traits::kLetters] = {};
  const Letters* letters_ = nullptr;
  int size_ = 0;
  ByteCounts sums_[kTabulates ? kFrameWords / 4 : 1][16] = {};
};

REPRIEVE_TARGET_END
