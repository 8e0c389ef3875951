// Large sets of words, held as lists in ascending order.
#pragma once

#include <optional>
#include <utility>

#include "letter_counts.hpp"
#include "list_items.hpp"
#include "move_order.hpp"
#include "position.hpp"
#include "support/arena.hpp"
#include "word_table.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
class WordLists {
 public:
  using Letters = typename Traits::Letters;
  using Pattern = typename Traits::Pattern;
  using Cost = typename Traits::Cost;
  using Item = ListItem<Letters>;
  using Items = ListItems<Letters>;
  using Words = const Item*;
  using Set = Group<Traits, Words>;
  using Order = Ranking<Traits, std::make_unsigned_t<Cost>>;

  WordLists(const WordTable<Traits>& word_table, Arena& arena)
      : word_table_(word_table), arena_(arena), sizes_(word_table.pattern_count()) {}

  // The list lives in the arena.
  Set these_words(const std::vector<std::uint32_t>& chosen) {
    Item* const words = arena_.take<Item>(chosen.size());
    for (std::size_t index = 0; index < chosen.size(); ++index)
      words[index] = {word_table_.letters(chosen[index]), chosen[index]};
    return describe(words, int(chosen.size()));
  }

  REPRIEVE_INLINE Order rank(Words words, int size, Letters open) const {
    using Sums = typename Order::Sums;
    Sums held = Sums::all(0);
    if constexpr (Traits::kWeighted) {
      for (Words item = words; item != words + size; ++item)
        add_weight(held, item->letters, word_table_.weight(item->word));
    } else {
      for (int start = 0; start < size; start += kMostCounted) {
        const auto counts = count_letters(words + start, std::min(size - start, kMostCounted));
        held = held + Sums::template load<std::uint8_t>(&counts);
      }
    }
    return {held, open};
  }

  auto rank_canonically(Words words, int size, Letters open) const {
    if constexpr (Traits::kWeighted) {
      CanonicalRanking<Cost> ranking(open);
      for (Words item = words; item != words + size; ++item)
        for (int letter : Members(item->letters & open))
          ranking.add(letter, word_table_.weight(item->word));
      return ranking;
    } else {
      return rank(words, size, open);
    }
  }

  // Whether the words, which all hold `letter`, hold it in the same places.
  bool agree_on(Words words, int size, int letter) const {
    const Pattern pattern = word_table_.patterns(words->word)[letter];
    for (int index = size - 1; index > 0; --index)
      if (word_table_.patterns(words[index].word)[letter] != pattern) return false;
    return true;
  }

  bool is_dominated(Words words, int size, int letter, Letters others) const {
    for (Words item = words; others && item != words + size; ++item)
      others &= item->letters | ((item->letters >> letter & 1) - 1);
    return others;
  }

  // Calls `on_miss` and `on_hit` with each group of more than `miss_over` or `hit_over` words.
  // The groups live in the arena. `missed` is the weight of the miss group, if it is known.
  template <class OnMiss, class OnHit>
  void split(Words words, int size, int letter, int miss_over, int hit_over, OnMiss on_miss,
             OnHit on_hit, std::optional<Cost> missed = {}) {
    Item* const sorted = arena_.take<Item>(2 * (size + kSpare));
    Item* const hits = sorted + size + kSpare;
    const int misses = Items::partition(words, size, letter, sorted, hits), held = size - misses;
    if (misses > miss_over) on_miss(describe(sorted, misses, Items::span(sorted, misses), missed));
    if (held <= hit_over) return;
#if REPRIEVE_AVX512
    if (held <= kFewHits) return split_few(hits, held, letter, hit_over, sorted + misses, on_hit);
#endif
    auto* const ends = arena_.take<std::uint32_t>(held + 1);
    const int groups = sort_by_pattern(hits, held, letter, sorted + misses, ends);
    for (int group = 0, start = 0; group < groups; start = ends[group++])
      if (const int members = ends[group] - start; members > hit_over)
        on_hit(describe(sorted + misses + start, members));
  }

 private:
  static constexpr int kSpare = Items::kSpare;

  REPRIEVE_INLINE Set describe(Words words, int size) const {
    return describe(words, size, Items::span(words, size));
  }

  REPRIEVE_INLINE Set describe(Words words, int size, HeldLetters<Letters> span,
                               std::optional<Cost> weight = {}) const {
    if (Traits::kWeighted && !weight) {
      weight = 0;
      for (Words item = words; item != words + size; ++item)
        *weight += word_table_.weight(item->word);
    }
    return {words, span.some, span.all, words->word, size, Traits::kWeighted ? *weight : size};
  }

#if REPRIEVE_AVX512
  static constexpr int kFewHits = 64;

  // Each group is found as a mask, and only those that are large enough are copied.
  template <class OnHit>
  REPRIEVE_INLINE void split_few(Words hits, int size, int letter, int over, Item* to,
                                 OnHit on_hit) {
    using Patterns = Simd<Pattern, kFewHits>;
    alignas(64) Pattern pattern_of[kFewHits] = {};
    for (int hit = 0; hit < size; ++hit)
      pattern_of[hit] = word_table_.patterns(hits[hit].word)[letter];
    const Patterns patterns = Patterns::load(pattern_of);
    std::uint64_t groups[kFewHits];
    int found = 0;
    for (std::uint64_t left = ~std::uint64_t{0} >> (64 - size); count(left) > over;) {
      const std::uint64_t group = groups[found] =
          patterns.equal(Patterns::all(pattern_of[lowest(left)]));
      found += count(group) > over;
      left ^= group;
    }
    for (int group = 0; group < found; ++group) {
      const int members = count(groups[group]);
      Set set = describe(to, members, Items::pick(hits, size, groups[group], to));
      set.first = hits[lowest(groups[group])].word;
      on_hit(set);
      to += members;
    }
  }
#endif

  // A counting sort. Returns the number of groups, and writes where each ends to `ends`.
  // The passes are kept apart because a store to a computed address holds up the loads after it.
  int sort_by_pattern(Words hits, int size, int letter, Item* sorted, std::uint32_t* ends) {
    const Arena::Scope scope(arena_);
    std::uint32_t* const sizes = sizes_.data();
    auto* const pattern_of = arena_.take<Pattern>(size + kSpare);
    auto* const place_of = arena_.take<std::uint32_t>(size);
    for (int hit = 0; hit < size; ++hit)
      pattern_of[hit] = word_table_.patterns(hits[hit].word)[letter];

    int groups = 0;
    const auto number = [&](int hit, Pattern pattern) REPRIEVE_TARGET {
      ends[groups] = pattern;
      groups += (place_of[hit] = sizes[pattern]++) == 0;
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

  const WordTable<Traits>& word_table_;
  Arena& arena_;
  std::vector<std::uint32_t> sizes_;  // By pattern. All zero between splits.
};

REPRIEVE_TARGET_END
