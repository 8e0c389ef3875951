// Small sets of words, held as bit masks over a frame of up to 64 words.
// It has the same operations as WordLists, and none of them touches a list.
#pragma once

#include "word_lists.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
class WordMasks {
 public:
  using Letters = typename Traits::Letters;
  using Pattern = typename Traits::Pattern;
  using Cost = typename Traits::Cost;
  using Words = std::uint64_t;
  using Set = Group<Traits, Words>;
  using Ranking =
      std::conditional_t<Traits::kCountsLetters, CountRanking<std::uint16_t>, WeightRanking<Cost>>;
  static constexpr int kFrameWords = 64;

  explicit WordMasks(const Lexicon<Traits>& lexicon) : lexicon_(lexicon) {}

  // Makes these words the frame, and returns the mask of them all.
  Words frame(const ListItem<Traits>* words, int size, Letters open) {
    REPRIEVE_ASSERT(size >= 1 && size <= kFrameWords);
    size_ = size;
    prepared_ = 0;
    for (int index = 0; index < size; ++index) {
      word_[index] = words[index].word;
      letters_[index] = words[index].letters;
      if constexpr (Traits::kWeighted) weight_[index] = lexicon_.weight(words[index].word);
    }
    if constexpr (Traits::kCountsLetters) tabulate();
    const Words all = ~Words{0} >> (kFrameWords - size);
    std::fill_n(holders_, Traits::kLetters, 0);
#if REPRIEVE_AVX2
    if constexpr (Traits::kLetters == 32) return transpose(all), all;
#endif
    for (int index = 0; index < size; ++index)
      for (int letter : Members(letters_[index] & open)) holders_[letter] |= bit<Words>(index);
    return all;
  }

  Words holders(int letter) const { return holders_[letter]; }

  REPRIEVE_INLINE Cost weigh(Words words) const {
    if constexpr (!Traits::kWeighted) return count(words);
    Cost total = 0;
    for (int index : Members(words)) total += weight_[index];
    return total;
  }

  // The letters that the first and the last of the words both hold.
  REPRIEVE_INLINE Letters shared_by_ends(Words words) const {
    return letters_[lowest(words)] & letters_[highest(words)];
  }

  REPRIEVE_INLINE Set describe(Words words, int size) const {
    Set set{words, 0, ~Letters{0}, word_[lowest(words)], size, size};
    if constexpr (Traits::kWeighted) set.weight = weigh(words);
    if constexpr (!Traits::kCountsLetters) {
      for (int index : Members(words)) {
        set.some |= letters_[index];
        set.all &= letters_[index];
      }
    } else {
      const LetterCounts counts = count_letters(words);
      set.some = ~counts.letters_with(0);
      set.all = counts.letters_with(size);
    }
    return set;
  }

  REPRIEVE_INLINE Ranking rank(Words words, int, Letters open) const {
    if constexpr (!Traits::kCountsLetters) {
      Ranking ranking(open);
      for (int letter : Members(open))
        ranking.add(letter, count(words & holders_[letter]), weigh(words & holders_[letter]));
      return ranking;
    } else {
      alignas(32) std::uint16_t counts[32];
      count_letters(words).widen(open, counts);
      return Ranking(counts);
    }
  }

  REPRIEVE_INLINE bool agree_on(Words words, int, int letter) {
    return alike(words, letter) == words;
  }

  REPRIEVE_INLINE bool is_dominated(Words words, int, int letter, Letters others) const {
    const Words held = words & holders_[letter];
    for (int other : Members(others & shared_by_ends(held)))
      if (!(held & ~holders_[other])) return true;
    return false;
  }

  template <class OnMiss, class OnHit>
  REPRIEVE_INLINE void split(Words words, int size, int letter, int miss_over, int hit_over,
                             OnMiss on_miss, OnHit on_hit) {
    Words hits = words & holders_[letter];
    int held = count(hits);
    if (size - held > miss_over) on_miss(describe(words ^ hits, size - held));
    while (held > hit_over) {
      const Words group = alike(hits, letter);
      const int members = count(group);
      if (members > hit_over) on_hit(describe(group, members));
      hits ^= group;
      held -= members;
    }
  }

  // Those of `words`, which all hold `letter`, that hold it where the first does.
  REPRIEVE_INLINE Words alike(Words words, int letter) {
    REPRIEVE_ASSERT(words && !(words & ~holders_[letter]));
    if (!(prepared_ & bit<Letters>(letter))) prepare(letter);
    const Pattern* const patterns = patterns_[letter];
    const Pattern wanted = patterns[lowest(words)];
    Words found = 0;
#if REPRIEVE_AVX2
    if constexpr (sizeof(Pattern) == 2) {
      const __m256i each = _mm256_set1_epi16(wanted);
      for (int start = 0; start < kFrameWords; start += 32) {
        const __m256i same =
            _mm256_packs_epi16(_mm256_cmpeq_epi16(each, load256(patterns + start)),
                               _mm256_cmpeq_epi16(each, load256(patterns + start + 16)));
        found |= Words{std::uint32_t(_mm256_movemask_epi8(_mm256_permute4x64_epi64(same, 0xD8)))}
                 << start;
      }
      return words & found;
    }
#endif
    for (int index : Members(words)) found |= Words{patterns[index] == wanted} << index;
    return found;
  }

 private:
  // Most frames are split by few letters, so each letter's patterns are fetched on first use.
  void prepare(int letter) {
    const Pattern* const patterns = lexicon_.patterns(letter);
    for (int index : Members(holders_[letter])) patterns_[letter][index] = patterns[word_[index]];
    prepared_ |= bit<Letters>(letter);
  }

  // Counts the letters of every subset of each four words, so that any set takes 16 additions.
  void tabulate() {
    for (int four = 0; 4 * four < size_; ++four) {
      LetterCounts sums[16];
#pragma GCC unroll 4
      for (int word = 0; word < 4; ++word) {
        const LetterCounts row(letters_[4 * four + word]);
        const int with_word = 1 << word;
#pragma GCC unroll 8
        for (int others = 0; others < with_word; ++others) {
          LetterCounts& sum = sums[with_word + others] = sums[others];
          sum += row;
          sums_[four][with_word + others] = sum;
        }
      }
    }
  }

  REPRIEVE_INLINE LetterCounts count_letters(Words words) const {
    LetterCounts counts;
    for (int four = 0; four < 8; ++four) counts += sums_[four][words >> 4 * four & 15];
    if (size_ > 32)
      for (int four = 8; four < 16; ++four) counts += sums_[four][words >> 4 * four & 15];
    return counts;
  }

#if REPRIEVE_AVX2
  // Turns the letters of each word into the words of each letter, 32 words at a time.
  void transpose(Words all) {
    const __m256i by_byte = _mm256_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15,
                                             0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    const __m256i by_lane = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    for (int start = 0; start < kFrameWords && all >> start; start += 32) {
      __m256i rows[4];  // Each becomes byte 0 of eight words, then byte 1, and so on.
      for (int row = 0; row < 4; ++row) {
        const __m256i eight = load256(letters_ + start + 8 * row);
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
          holders_[letter] |=
              Words{std::uint32_t(_mm256_movemask_epi8(bytes[byte]))} << start & all;
          bytes[byte] = _mm256_add_epi8(bytes[byte], bytes[byte]);
        }
    }
  }
#endif

  const Lexicon<Traits>& lexicon_;
  int size_ = 0;
  Letters prepared_ = 0;
  alignas(32) Words holders_[Traits::kLetters] = {};  // By letter: the words that hold it.
  alignas(32) Letters letters_[kFrameWords] = {};
  std::uint32_t word_[kFrameWords] = {};
  Cost weight_[kFrameWords] = {};
  alignas(32) Pattern patterns_[Traits::kLetters][kFrameWords] = {};
  LetterCounts sums_[kFrameWords / 4][16];
};

REPRIEVE_TARGET_END
