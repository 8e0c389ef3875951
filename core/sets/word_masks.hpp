// Small sets of words, held as bit masks over a frame of up to 64 words.
// It has the same operations as WordLists, and none of them touches a list.
#pragma once

#include "holders.hpp"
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
  using Order =
      Ranking<Traits,
              std::conditional_t<Traits::kWeighted, std::make_unsigned_t<Cost>, std::uint16_t>>;

  explicit WordMasks(const WordTable<Traits>& word_table) : word_table_(word_table) {}

  // Makes these words the frame, and returns the mask of them all.
  Words frame(const ListItem<Letters>* words, int size) {
    REPRIEVE_ASSERT(size >= 1 && size <= kFrameWords);
    all_ = ~Words{0} >> (kFrameWords - size);
    prepared_ = 0;
    copy(words, size);
    if constexpr (Traits::kWeighted)
      for (int index = 0; index < size; ++index)
        weight_[index] = word_table_.weight(words[index].word);
    holders_.frame(letters_, size);
    return all_;
  }

  const WordTable<Traits>& word_table() const { return word_table_; }
  std::uint32_t word(int index) const { return word_[index]; }
  Letters letters(int index) const { return letters_[index]; }
  Cost weight(int index) const { return Traits::kWeighted ? weight_[index] : 1; }

  REPRIEVE_INLINE Words holding(Words words, int letter) const { return words & holders_[letter]; }

  REPRIEVE_INLINE Cost weigh(Words words) const {
    if constexpr (!Traits::kWeighted) return count(words);
    if constexpr (REPRIEVE_AVX512) return Simd<Cost, kFrameWords>::load(weight_).only(words).sum();
    Cost total = 0;
    for (int index : Members(words)) total += weight_[index];
    return total;
  }

  // The letters that the first and the last of the words both hold.
  REPRIEVE_INLINE Letters shared_by_ends(Words words) const {
    return letters_[lowest(words)] & letters_[highest(words)];
  }

  REPRIEVE_INLINE Set describe(Words words, int size) const {
    const HeldLetters<Letters> span = holders_.span(words, size);
    return {words, span.some, span.all, word_[lowest(words)], size, weigh(words)};
  }

  REPRIEVE_INLINE Order rank(Words words, int, Letters open) const {
    if constexpr (Traits::kWeighted) {
      auto held = Order::Sums::all(0);
      for (int index : Members(words)) add_weight(held, letters_[index], weight_[index]);
      return {held, open};
    } else {
      return {holders_.counts(words), open};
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
                             OnMiss on_miss, OnHit on_hit, std::optional<Cost> /*missed*/ = {}) {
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
    using Patterns = Simd<Pattern, kFrameWords>;
    if constexpr (REPRIEVE_AVX2)
      return words & Patterns::load(patterns).equal(Patterns::all(wanted));
    Words found = 0;
    for (int index : Members(words)) found |= Words{patterns[index] == wanted} << index;
    return found;
  }

 private:
  REPRIEVE_INLINE void copy(const ListItem<Letters>* words, int size) {
#if REPRIEVE_AVX512
    if constexpr (Traits::kLetters == 32) {
      static constexpr auto kEven = indexes<int, 16>([](int lane) { return 2 * lane; });
      const __m512i even = _mm512_loadu_si512(&kEven), odd = even | _mm512_set1_epi32(1);
      for (int start = 0; start < kFrameWords; start += 16) {
        const __m512i low = _mm512_maskz_loadu_epi64(all_ >> start, words + start),
                      high = _mm512_maskz_loadu_epi64(all_ >> (start + 8), words + start + 8);
        _mm512_store_si512(letters_ + start, _mm512_permutex2var_epi32(low, even, high));
        _mm512_store_si512(word_ + start, _mm512_permutex2var_epi32(low, odd, high));
      }
      return;
    }
#endif
    for (int index = 0; index < size; ++index) {
      word_[index] = words[index].word;
      letters_[index] = words[index].letters;
    }
  }

  // Most frames are split by few letters, so each letter's patterns are fetched on first use.
  void prepare(int letter) {
    for (int index : Members(holding(all_, letter)))
      patterns_[letter][index] = word_table_.patterns(word_[index])[letter];
    prepared_ |= bit<Letters>(letter);
  }

  const WordTable<Traits>& word_table_;
  Words all_ = 0;
  Letters prepared_ = 0;
  Holders<Traits> holders_;
  // The place past the end stays empty, for `lowest_or_end`.
  alignas(64) Letters letters_[kFrameWords + 1] = {};
  alignas(64) std::uint32_t word_[kFrameWords + 1] = {};
  alignas(64) Cost weight_[kFrameWords + 1] = {};
  alignas(64) Pattern patterns_[Traits::kLetters][kFrameWords] = {};
};

REPRIEVE_TARGET_END
