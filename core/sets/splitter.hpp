// Turns a guess into the positions that it leads to, whichever way their words are held.
#pragma once

#include "word_masks.hpp"

REPRIEVE_TARGET_BEGIN

// The answers to a guess, less those that cost nothing. It lives in the arena.
template <class At>
struct Split {
  At* positions;
  int size = 0;
  typename At::Cost paid = 0;     // What the guess itself costs.
  bool starts_with_miss = false;  // Whether the first position is the whole of the miss group.

  At* begin() const { return positions; }
  At* end() const { return positions + size; }
};

enum class Price { kCharged, kFree };

template <class Traits>
class Splitter {
 public:
  using Letters = typename Traits::Letters;
  using Listed = Position<Traits, typename WordLists<Traits>::Words>;
  using Framed = Position<Traits, typename WordMasks<Traits>::Words>;

  Splitter(const WordTable<Traits>& word_table, Rules rules)
      : lists(word_table, arena),
        masks(word_table),
        rules_(rules),
        skips_safe_sets_(rules.uses(kSmallSets) && !rules.count_misses) {}

  Arena arena;
  WordLists<Traits> lists;
  WordMasks<Traits> masks;

  template <class At>
  REPRIEVE_INLINE bool fits_frame(const At& at) const {
    return !At::kListed || (at.size <= kFrameWords && rules_.uses(kMasks));
  }

  // Lets `work` tighten a position as a mask. A list gets a new frame, which replaces the last.
  template <class At, class Work>
  REPRIEVE_INLINE void in_frame(At& at, Work work) {
    if constexpr (At::kListed) {
      const auto words = masks.frame(at.words, at.size);
      Framed framed{words, at.open, at.first, at.size, at.lives, at.weight, at.bounds};
      work(framed);
      at.bounds = framed.bounds;
    } else {
      work(at);
    }
  }

  // As `in_frame`, but a list that fits no frame stays a list.
  template <class At, class Work>
  REPRIEVE_INLINE void in_best_form(At& at, Work work) {
    fits_frame(at) ? in_frame(at, work) : work(at);
  }

  // Each guess that splits removes a word, and a single word never misses.
  int safe_size(int lives) const { return skips_safe_sets_ ? lives : 1; }

  // In the order of a search.
  template <class At>
  REPRIEVE_INLINE auto rank_moves(const At& at) {
    const auto ranking = sets<At>().rank(at.words, at.size, at.open);
    return MoveOrder<Traits, std::decay_t<decltype(ranking)>>(ranking, at.open);
  }

  // In the order of a strategy.
  auto order_moves(const Listed& at) {
    const auto ranking = lists.rank_canonically(at.words, at.size, at.open);
    return MoveOrder<Traits, std::decay_t<decltype(ranking)>>(ranking, at.open);
  }

  // Whether one of `others` is in every word that holds `letter`.
  template <class At>
  REPRIEVE_INLINE bool is_dominated(const At& at, int letter, Letters others) {
    return sets<At>().is_dominated(at.words, at.size, letter, others);
  }

  template <class At>
  REPRIEVE_INLINE Split<At> split(const At& at, Move<typename At::Cost> move, Price price) {
    Split<At> split{arena.take<At>(at.size / 2)};
    const int lives = at.lives - (price == Price::kCharged && !rules_.count_misses);
    if (price == Price::kCharged && at.lives == 1) split.paid = at.weight - move.held;
    const Letters open = at.open & ~bit<Letters>(move.letter);
    sets<At>().split(
        at.words, at.size, move.letter, lives ? safe_size(lives) : at.size, safe_size(at.lives),
        [&](const auto& group) REPRIEVE_TARGET {
          split.starts_with_miss = !(group.all & open);
          add(split, group, open, lives);
        },
        [&](const auto& group) REPRIEVE_TARGET { add(split, group, open, at.lives); },
        at.weight - move.held);
    REPRIEVE_ASSERT(split.size <= at.size / 2);
    return split;
  }

  // The positions that words come to once their sure letters are played.
  Split<Listed> settled(const typename WordLists<Traits>::Set& group, int lives) {
    Split<Listed> split{arena.take<Listed>(group.size / 2)};
    if (group.size > safe_size(lives)) add(split, group, group.some, lives);
    return split;
  }

  // The positions that play on these words starts from, after the guess `first` if there is one.
  Split<Listed> opening(const typename WordLists<Traits>::Set& all, int first, int lives) {
    if (first == kAnyLetter) return settled(all, lives);
    Move<typename Traits::Cost> move{first, 0};
    if (all.some & bit<Letters>(first))
      move = lists.rank(all.words, all.size, bit<Letters>(first)).next();
    const Listed unsettled{all.words, all.some, all.first, all.size, lives, all.weight, {}};
    return split(unsettled, move, Price::kCharged);
  }

 private:
  template <class At>
  auto& sets() {
    if constexpr (At::kListed)
      return lists;
    else
      return masks;
  }

  template <class At, class Set>
  REPRIEVE_INLINE void add(Split<At>& split, const Set& group, Letters open, int lives) {
    if (group.all & open && is_split_further(split, group, open, lives)) return;
    split.positions[split.size++] = group.position(open, lives);
  }

  // Plays the letters that every word holds. If one tells words apart, adds the groups it makes.
  template <class At, class Set>
  [[gnu::noinline]] bool is_split_further(Split<At>& split, const Set& group, Letters open,
                                          int lives) {
    for (int letter : Members(group.all & open)) {
      open ^= bit<Letters>(letter);
      if (sets<At>().agree_on(group.words, group.size, letter)) continue;
      const auto add_part = [&](const Set& part) REPRIEVE_TARGET { add(split, part, open, lives); };
      sets<At>().split(group.words, group.size, letter, group.size, safe_size(lives), add_part,
                       add_part);
      return true;
    }
    return false;
  }

  const Rules rules_;
  const bool skips_safe_sets_;
};

REPRIEVE_TARGET_END
