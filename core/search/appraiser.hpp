// First bounds on a position, without a search: from the table, or from playing it greedily.
#pragma once

#include "memo.hpp"
#include "sets/splitter.hpp"
#include "small_sets.hpp"
#include "waiting.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
class Appraiser {
 public:
  using Cost = typename Traits::Cost;
  using Framed = typename Splitter<Traits>::Framed;

  Appraiser(const SharedState<Traits>& shared, Splitter<Traits>& splitter, Memo<Traits>& memo)
      : rules_(shared.rules),
        threads_(shared.threads),
        splitter_(splitter),
        memo_(memo),
        small_wins_(splitter.masks, rules_),
        small_misses_(splitter.masks, rules_) {
    if (!rules_.uses(kSmallSets) || !rules_.uses(kMasks)) return;
    if (!rules_.count_misses && rules_.uses(kWinnable)) few_ = kWinnableWords;
    small_size_[0] = tuning::kSmallSet;
    small_size_[1] = !rules_.count_misses ? tuning::kSmallLastLife
                     : Traits::kWeighted  ? tuning::kSmallSet
                                          : tuning::kSmallPlainMisses;
  }

  // Sets both bounds of a new position, and the letter of the upper one unless dense tables know
  // it.
  template <class At>
  REPRIEVE_INLINE void appraise(At& at) {
    appraise_by_play(at, Traits::kUnknown);
  }

  // The same with no letter. If the lower bound reaches `limit`, the upper may be unknown.
  template <class At>
  REPRIEVE_INLINE void appraise(At& at, Cost limit) {
    if (at.lives == 1 && at.size <= few_)
      at.bounds.low = at.bounds.high = last_life_loss(splitter_.masks, at.words, at.size);
    else
      appraise_by_play(at, limit);
  }

  // Returns what was paid plus the lower bounds, and stops once that reaches `limit`.
  template <class At>
  REPRIEVE_INLINE Cost appraise_all(const Split<At>& split, Cost limit) {
    prefetch(split);
    Cost sum = split.paid;
    for (At& at : split) {
      if (sum >= limit) break;
      appraise(at, limit - sum);
      sum += at.bounds.low;
    }
    return sum;
  }

  // The line of misses: the words that no run of the commonest letters can reach, after a guess
  // of the letter of rank `opening`. It does not fall as the rank rises.
  template <class At, class Moves>
  REPRIEVE_INLINE Cost miss_line_bound(const At& at, Moves& moves, int opening) const {
    if (!rules_.uses(kMissLine)) return 0;
    if (rules_.count_misses) {
      Cost misses = 0, left = at.weight - moves[opening].held;
      for (int rank = 0; left > 0; ++rank) {
        rank += rank == opening;
        misses += left;
        left -= moves[rank].held;
      }
      if (!rules_.uses(kWaiting)) return misses;
      const Cost held = moves[opening].held;
      return std::max(misses, misses_if_optimal<Traits>(at.weight - held, held));
    }
    const int last = std::min(at.lives, moves.size()) - 1;
    Cost left = at.weight - moves[std::max(opening, last)].held;
    for (int rank = 0; rank < last; ++rank) left -= moves[rank].held;
    return std::max<Cost>(left, 0);
  }

 private:
  template <class At>
  REPRIEVE_INLINE void appraise_by_play(At& at, Cost limit) {
    REPRIEVE_ASSERT(at.size >= 2 && at.open && at.lives >= 1 && at.bounds.high == Traits::kUnknown);
    if ((is_small(at) && solve_small(at, limit)) || memo_.recall(at)) return;
    splitter_.in_best_form(at, [&](auto& same) REPRIEVE_TARGET -> void { estimate(same, limit); });
  }

  template <class At>
  REPRIEVE_INLINE bool is_small(const At& at) const {
    return at.size <= small_size_[at.lives == 1];
  }

  // Starts fetching the table's entries for a split, which are read one by one soon after.
  template <class At>
  REPRIEVE_INLINE void prefetch(const Split<At>& split) const {
    for (const At& at : split) memo_.prefetch(is_small(at) ? Key<Traits>{} : at.key());
  }

  template <class At>
  REPRIEVE_INLINE bool solve_small(At& at, Cost limit) {
    if (!Traits::kWeighted && at.size == 2) {  // Settled, so any open letter misses one word.
      REPRIEVE_ASSERT(at.lives == 1);
      at.bounds = {1, 1, std::uint8_t(lowest(at.open))};
      return true;
    }
    bool solved;
    splitter_.in_frame(at, [&](Framed& framed) REPRIEVE_TARGET {
      solved = rules_.count_misses ? small_misses_.solve(framed, limit)
                                   : small_wins_.solve(framed, limit);
    });
    return solved;
  }

  // Plays the commonest letter. That is a strategy, so it gives the upper bound; and being told
  // which group the word is in cannot hurt, so the groups with no life lost give a lower one.
  template <class At>
  void estimate(At& at, Cost limit) {
    threads_.check();
    auto moves = splitter_.rank_moves(at);
    at.bounds.lift(miss_line_bound(at, moves, 0));
    if (at.bounds.low >= limit) return;
    const Arena::Scope scope(splitter_.arena);
    const Move<Cost> commonest = moves[0];
    const Split<At> split = splitter_.split(at, commonest, Price::kCharged);
    prefetch(split);
    Cost low = 0, high = split.paid;
    for (At& next : split) {
      appraise(next, Traits::kUnknown);
      low += next.lives == at.lives ? next.bounds.low : 0;
      high += next.bounds.high;
    }
    // The best first guess is either this one, which pays for its miss, or another.
    if constexpr (!At::kListed)
      if (rules_.count_misses)
        low = std::clamp(other_letters_bound(at, split, commonest.letter), low, low + split.paid);
    if (!rules_.uses(kFreeGuess)) low = 0;
    at.bounds.tighten({low, high, std::uint8_t(commonest.letter)}, rules_.proves);
    memo_.remember(at, 1);
  }

  // A lower bound on the misses of any first guess but `letter`, whose appraised split this is.
  // Costly groups cost at least their own bounds; the other words, the miss that most must take.
  Cost other_letters_bound(const Framed& at, const Split<Framed>& split, int letter) const {
    auto cheap = at.words;
    Cost bound = 0;
    for (const Framed& next : split) {
      const bool costly = double(next.bounds.low) > tuning::kCostlyGroup * double(next.weight);
      cheap ^= costly ? next.words : 0;
      bound += costly ? next.bounds.low : 0;
    }
    const auto others = at.open ^ bit<typename Traits::Letters>(letter);
    const WordMasks<Traits>& masks = splitter_.masks;
    return bound + masks.weigh(cheap) - masks.rank(cheap, count(cheap), others).next().held;
  }

  const Rules rules_;
  const ThreadGroup& threads_;
  Splitter<Traits>& splitter_;
  Memo<Traits>& memo_;
  SmallSets<Traits, false> small_wins_;
  SmallSets<Traits, true> small_misses_;
  int few_ = 0;             // The most words whose last life needs no search.
  int small_size_[2] = {};  // With more lives than one, and with one.
};

REPRIEVE_TARGET_END
