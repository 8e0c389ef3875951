// Large sets of words, held as lists in ascending order.
#pragma once

#include <cstring>
#include <utility>

#include "letter_counts.hpp"
#include "lexicon.hpp"
#include "move_order.hpp"
#include "position.hpp"
#include "support/arena.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
struct ListItem {
  typename Traits::Letters letters;
  std::uint32_t word;
};

template <class Traits>
class WordLists {
 public:
  using Letters = typename Traits::Letters;
  using Pattern = typename Traits::Pattern;
  using Cost = typename Traits::Cost;
  using Item = ListItem<Traits>;
  using Words = const Item*;
  using Set = Group<Traits, Words>;
  using Ranking =
      std::conditional_t<Traits::kCountsLetters, CountRanking<std::uint32_t>, WeightRanking<Cost>>;

  WordLists(const Lexicon<Traits>& lexicon, Arena& arena)
      : lexicon_(lexicon), arena_(arena), sizes_(lexicon.pattern_count()) {}

  // The list lives in the arena.
  Set all_words() {
    Item* const words = arena_.take<Item>(lexicon_.size());
    for (std::uint32_t word = 0; word < lexicon_.size(); ++word)
      words[word] = {lexicon_.letters(word), word};
    return describe(words, int(lexicon_.size()));
  }

  Set these_words(const std::vector<std::uint32_t>& chosen) {
    Item* const words = arena_.take<Item>(chosen.size());
    for (std::size_t index = 0; index < chosen.size(); ++index)
      words[index] = {lexicon_.letters(chosen[index]), chosen[index]};
    return describe(words, int(chosen.size()));
  }

  Ranking rank(Words words, int size, Letters open) const {
    if constexpr (!Traits::kCountsLetters) {
      Ranking ranking(open);
      for (Words item = words; item != words + size; ++item)
        for (int letter : Members(item->letters & open))
          ranking.add(letter, 1, lexicon_.weight(item->word));
      return ranking;
    } else {
      constexpr int kMostInByte = 255;
      alignas(32) std::uint32_t totals[32] = {};
      for (int start = 0; start < size; start += kMostInByte) {
        LetterCounts counts;
        for (int index = start; index < std::min(size, start + kMostInByte); ++index)
          counts += LetterCounts(words[index].letters);
        alignas(32) std::uint16_t wide[32];
        counts.widen(open, wide);
        for (int letter = 0; letter < 32; ++letter) totals[letter] += wide[letter];
      }
      return Ranking(totals);
    }
  }

  // Whether the words, which all hold `letter`, hold it in the same places.
  bool agree_on(Words words, int size, int letter) const {
    const Pattern* const patterns = lexicon_.patterns(letter);
    const Pattern pattern = patterns[words->word];
    for (int index = size - 1; index > 0; --index)
      if (patterns[words[index].word] != pattern) return false;
    return true;
  }

  bool is_dominated(Words words, int size, int letter, Letters others) const {
    for (Words item = words; others && item != words + size; ++item)
      others &= item->letters | ((item->letters >> letter & 1) - 1);
    return others;
  }

  // Calls `on_miss` and `on_hit` with each group of more than `miss_over` or `hit_over` words.
  // The groups live in the arena.
  template <class OnMiss, class OnHit>
  void split(Words words, int size, int letter, int miss_over, int hit_over, OnMiss on_miss,
             OnHit on_hit) {
    Item* const sorted = arena_.take<Item>(size + kSpare);
    Item* const hits = arena_.take<Item>(size + kSpare);
    const int misses = partition(words, size, letter, sorted, hits);
    if (misses > miss_over) on_miss(describe(sorted, misses));
    if (size - misses <= hit_over) return;
    auto* const ends = arena_.take<std::uint32_t>(size - misses);
    const int groups = sort_by_pattern(hits, size - misses, letter, sorted + misses, ends);
    for (int group = 0, start = 0; group < groups; start = ends[group++])
      if (const int members = ends[group] - start; members > hit_over)
        on_hit(describe(sorted + misses + start, members));
  }

 private:
  static constexpr int kSpare = 4;  // Room for a vector store past the end of a list.
  // Whether an item is one 64-bit lane of a vector.
  static constexpr bool kPacked = sizeof(Item) == 8;

  Set describe(Words words, int size) const {
    Set set{words, 0, ~Letters{0}, words->word, size, size};
    if constexpr (Traits::kWeighted) set.weight = 0;
    if constexpr (Traits::kWeighted || !kPacked) {
      for (Words item = words; item != words + size; ++item) {
        set.some |= item->letters;
        set.all &= item->letters;
        if constexpr (Traits::kWeighted) set.weight += lexicon_.weight(item->word);
      }
    } else {
      std::uint64_t some = 0, all = ~some;  // Whole items at a time, so that the loop vectorises.
      for (int index = 0; index < size; ++index) {
        std::uint64_t item;
        std::memcpy(&item, words + index, sizeof item);
        some |= item;
        all &= item;
      }
      std::memcpy(&set.some, &some, sizeof set.some);
      std::memcpy(&set.all, &all, sizeof set.all);
    }
    return set;
  }

  // A counting sort. Returns the number of groups, and writes where each ends to `ends`.
  // The passes are kept apart because a store to a computed address holds up the loads after it.
  int sort_by_pattern(Words hits, int size, int letter, Item* sorted, std::uint32_t* ends) {
    const Arena::Scope scope(arena_);
    const Pattern* const patterns = lexicon_.patterns(letter);
    std::uint32_t* const sizes = sizes_.data();
    auto* const pattern_of = arena_.take<Pattern>(size + kSpare);
    auto* const place_of = arena_.take<std::uint32_t>(size);
    for (int hit = 0; hit < size; ++hit) pattern_of[hit] = patterns[hits[hit].word];

    int groups = 0;
    const auto number = [&](int hit, Pattern pattern) REPRIEVE_TARGET {
      if ((place_of[hit] = sizes[pattern]++) == 0) ends[groups++] = pattern;
    };
    int hit = 0;
    for (; hit + 4 <= size; hit += 4) {
      Pattern four[4];
      for (int step = 0; step < 4; ++step) four[step] = pattern_of[hit + step];
      for (int step = 0; step < 4; ++step) number(hit + step, four[step]);
    }
    for (; hit < size; ++hit) number(hit, pattern_of[hit]);

    for (int group = 0, start = 0; group < groups; ++group)
      start += std::exchange(sizes[ends[group]], start);
    for (hit = 0; hit < size; ++hit) place_of[hit] += sizes[pattern_of[hit]];
    for (hit = 0; hit + 4 <= size; hit += 4) {
      std::uint32_t places[4];
      Item items[4];
      for (int step = 0; step < 4; ++step)
        places[step] = place_of[hit + step], items[step] = hits[hit + step];
      for (int step = 0; step < 4; ++step) sorted[places[step]] = items[step];
    }
    for (; hit < size; ++hit) sorted[place_of[hit]] = hits[hit];
    for (int group = groups - 1, end = size; group >= 0; --group)
      ends[group] = std::exchange(end, std::exchange(sizes[ends[group]], 0));
    return groups;
  }

  // Returns the number of misses.
  static int partition(Words words, int size, int letter, Item* misses, Item* hits) {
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
  static REPRIEVE_INLINE int partition_fours(Words words, int letter, Item* misses, Item* hits) {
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

  const Lexicon<Traits>& lexicon_;
  Arena& arena_;
  std::vector<std::uint32_t> sizes_;  // By pattern. All zero between splits.
};

REPRIEVE_TARGET_END
