// The exact cost of a few words, or of a last life, by plain branch and bound over masks.
// Most positions are of this kind, and solving one is quicker than fetching it from the table.
#pragma once

#include "sets/word_masks.hpp"
#include "tuning.hpp"
#include "winnable.hpp"

REPRIEVE_TARGET_BEGIN

// For misses, `lives` is always 1: a set of no more words than lives then costs nothing either way.
template <class Traits, bool kMisses>
class SmallSets {
 public:
  using Letters = typename Traits::Letters;
  using Cost = typename Traits::Cost;
  using Words = typename WordMasks<Traits>::Words;

  SmallSets(WordMasks<Traits>& masks, Rules rules)
      : masks_(masks),
        dominance_(-Letters{rules.uses(kDominance)}),
        miss_line_(-Cost{rules.uses(kMissLine)}),
        waits_(kMisses && rules.uses(kWaiting)),
        few_(rules.uses(kWinnable) ? kWinnableWords : 0) {}

  // Makes the bounds meet, or lifts the lower one to `limit`. Returns false if that took too long.
  REPRIEVE_INLINE bool solve(Position<Traits, Words>& at, Cost limit) {
    steps_left_ = tuning::kSmallSteps;
    const Cost cost = try_letters(at.words, at.size, at.weight, at.open, at.lives, limit);
    if (steps_left_ < 0) return false;
    if (cost < limit) at.bounds.high = cost, at.bounds.letter = std::uint8_t(best_letter_);
    at.bounds.lift(cost);
    return true;
  }

 private:
  // Each of these returns the exact cost if it is below `limit`, or else a lower bound >= `limit`.
  REPRIEVE_INLINE Cost cost_of(Words words, int size, Letters open, int lives, Cost limit) {
    if (!kMisses && lives == 1 && size <= few_) return last_life_loss(masks_, words, size);
    if (size <= lives) return 0;
    if (size > 2) return branch(words, size, open, lives, limit);
    for (int letter : Members(open & masks_.shared_by_ends(words)))
      if (!masks_.agree_on(words, size, letter)) return 0;
    if (!Traits::kWeighted) return 1;
    return std::min(masks_.weigh(words & -words), masks_.weigh(words & (words - 1)));
  }

  REPRIEVE_INLINE Cost cost_of_hits(Words hits, int letter, Letters open, int lives, Cost limit) {
    Cost cost = 0;
    for (int left = count(hits); left > lives && cost < limit;) {
      if (!kMisses && lives == 1 && left <= few_) return cost + last_life_loss(masks_, hits, left);
      const Words group = masks_.alike(hits, letter);
      const int size = count(group);
      cost += cost_of(group, size, open, lives, limit - cost);
      hits ^= group;
      left -= size;
    }
    return cost;
  }

  // Settles the words first.
  Cost branch(Words words, int size, Letters open, int lives, Cost limit) {
    const auto set = masks_.describe(words, size);
    for (int letter : Members(open & set.all)) {
      open ^= bit<Letters>(letter);
      if (!masks_.agree_on(words, size, letter))
        return cost_of_hits(words, letter, open, lives, limit);
    }
    open &= set.some;
    return try_letters(words, size, set.weight, open, lives, limit);
  }

  // The words are settled.
  Cost try_letters(Words words, int size, Cost weight, Letters open, int lives, Cost limit) {
    if (--steps_left_ < 0) return limit;
    auto ranking = masks_.rank(words, size, open);

    // With unit weights, no order of guesses does worse than trying the words one by one.
    Cost best = Traits::kWeighted ? Traits::kUnknown
                : kMisses         ? size * (size - 1) / 2
                                  : size - lives;
    Move<Cost> move = ranking.next();
    const Cost most = move.held;
    int best_letter = move.letter;
    Letters tried = 0;
    for (int left = count(open);; move = ranking.next()) {
      // A letter in one word can wait until the others are tried, and then does no better.
      if (!Traits::kWeighted && move.held == 1 && dominance_) break;
      const Cost missed = weight - move.held, bar = std::min(best, limit);
      const Cost bound = miss_line_bound(missed, waits_ ? move.held : most, lives) & miss_line_;
      if (bound >= bar) {
        best = std::min(best, bound);
        break;
      }
      if (!tried || !masks_.is_dominated(words, size, move.letter, tried)) {
        tried |= bit<Letters>(move.letter) & dominance_;
        const Cost cost = guess(words, move.letter, missed, open, lives, bar);
        if (cost < best) best = cost, best_letter = move.letter;
        if (best == bound) break;
      }
      if (--left == 0) break;
    }
    best_letter_ = best_letter;
    return best;
  }

  REPRIEVE_INLINE Cost guess(Words words, int letter, Cost missed, Letters open, int lives,
                             Cost limit) {
    const Words hits = masks_.holding(words, letter), misses = words ^ hits;
    open ^= bit<Letters>(letter);
    Cost cost = lives == 1 ? missed : 0;
    if (kMisses || lives > 1)
      cost += cost_of(misses, count(misses), open, lives - !kMisses, limit - cost);
    return cost + cost_of_hits(hits, letter, open, lives, limit - cost);
  }

  // After a miss that leaves `missed`, no guess takes more than `most` off the line of misses.
  // Where the guess is only of use if it is optimal, its own weight serves: see waiting.hpp.
  static REPRIEVE_INLINE Cost miss_line_bound(Cost missed, Cost most, int lives) {
    if constexpr (!kMisses) return std::max<Cost>(0, missed - (lives - 1) * most);
    return missed + std::max<Cost>(0, missed - most) + std::max<Cost>(0, missed - 2 * most);
  }

  WordMasks<Traits>& masks_;
  // The switches, as masks of all ones or none: in this loop a test of each would be felt.
  const Letters dominance_;
  const Cost miss_line_;
  const bool waits_;
  const int few_;  // The most words whose last life needs no search.
  int steps_left_ = 0;
  int best_letter_ = 0;  // Of the position that was finished last.
};

REPRIEVE_TARGET_END
