// Turns a guess into the positions that it leads to, whichever way their words are held.
#pragma once

#include "word_masks.hpp"

REPRIEVE_TARGET_BEGIN

// The answers to a guess, less those that cost nothing. It lives in the arena.
template <class Width, class Words>
struct Split {
  Position<Width, Words>* positions;
  int size = 0;
  typename Width::Cost paid = 0;  // What the guess itself costs.
  bool starts_with_miss = false;  // Whether the first position is the whole of the miss group.

  Position<Width, Words>* begin() const { return positions; }
  Position<Width, Words>* end() const { return positions + size; }
};

enum class Price { kCharged, kFree };

template <class Width>
class Splitter {
 public:
  using Letters = typename Width::Letters;
  using Cost = typename Width::Cost;
  using List = typename WordLists<Width>::Words;
  using Mask = typename WordMasks<Width>::Words;

  Splitter(const Lexicon<Width>& lexicon, bool count_misses, bool skip_safe_sets)
      : lists(lexicon, arena),
        masks(lexicon),
        count_misses_(count_misses),
        skip_safe_sets_(skip_safe_sets && !count_misses) {}

  Arena arena;
  WordLists<Width> lists;
  WordMasks<Width> masks;

  template <class Words>
  auto& sets() {
    if constexpr (std::is_same_v<Words, List>)
      return lists;
    else
      return masks;
  }

  // The same position over a new frame, which replaces the last.
  Position<Width, Mask> framed(const Position<Width, List>& at) {
    const Mask words = masks.frame(at.words, at.size, at.open);
    return {words, at.open, at.first, at.size, at.lives, at.weight, at.bounds};
  }

  // Each guess that splits removes a word, and a single word never misses.
  int safe_size(int lives) const { return skip_safe_sets_ ? lives : 1; }

  template <class Words>
  REPRIEVE_INLINE Split<Width, Words> split(const Position<Width, Words>& at, Choice<Cost> choice,
                                            Price price) {
    Split<Width, Words> split{arena.take<Position<Width, Words>>(at.size / 2)};
    const int lives = at.lives - (price == Price::kCharged && !count_misses_);
    if (price == Price::kCharged && at.lives == 1) split.paid = at.weight - choice.held;
    const Letters open = at.open & ~bit<Letters>(choice.letter);
    sets<Words>().split(
        at.words, at.size, choice.letter, lives ? safe_size(lives) : at.size, safe_size(at.lives),
        [&](const Group<Width, Words>& group) REPRIEVE_TARGET {
          split.starts_with_miss = !(group.all & open);
          add(split, group, open, lives);
        },
        [&](const Group<Width, Words>& group)
            REPRIEVE_TARGET { add(split, group, open, at.lives); });
    return split;
  }

  // The positions that words come to once their sure letters are played.
  Split<Width, List> settled(const Group<Width, List>& group, int lives) {
    Split<Width, List> split{arena.take<Position<Width, List>>(group.size / 2)};
    if (group.size > safe_size(lives)) add(split, group, group.some, lives);
    return split;
  }

  // The positions that the whole lexicon starts from, after the guess `first` if there is one.
  Split<Width, List> opening(int first, int lives) {
    const Group<Width, List> all = lists.all_words();
    if (first == kAnyLetter) return settled(all, lives);
    Cost held = 0;
    if (all.some & bit<Letters>(first))
      held = lists.rank(all.words, all.size, bit<Letters>(first)).next().held;
    const Position<Width, List> at{all.words, all.some, all.first, all.size, lives, all.weight, {}};
    return split(at, {first, held}, Price::kCharged);
  }

 private:
  template <class Words>
  REPRIEVE_INLINE void add(Split<Width, Words>& split, const Group<Width, Words>& group,
                           Letters open, int lives) {
    if (group.all & open && is_split_further(split, group, open, lives)) return;
    open &= group.some & ~group.all;
    split.positions[split.size++] = {group.words, open,         group.first, group.size,
                                     lives,       group.weight, {}};
  }

  // Plays the letters that every word holds. If one tells words apart, adds the groups it makes.
  template <class Words>
  __attribute__((noinline)) bool is_split_further(Split<Width, Words>& split,
                                                  const Group<Width, Words>& group, Letters open,
                                                  int lives) {
    for (int letter : Members(group.all & open)) {
      open ^= bit<Letters>(letter);
      if (sets<Words>().agree_on(group.words, group.size, letter)) continue;
      const auto add_part = [&](const Group<Width, Words>& part)
                                REPRIEVE_TARGET { add(split, part, open, lives); };
      sets<Words>().split(group.words, group.size, letter, group.size, safe_size(lives), add_part,
                          add_part);
      return true;
    }
    return false;
  }

  const bool count_misses_, skip_safe_sets_;
};

REPRIEVE_TARGET_END
