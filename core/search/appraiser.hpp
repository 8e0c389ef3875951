// First bounds on a position, without a search: from the table, or from playing it greedily.
#pragma once

#include "sets/splitter.hpp"
#include "small_sets.hpp"

REPRIEVE_TARGET_BEGIN

// What all the threads of a solver have in common.
template <class Width>
struct Shared {
  Lexicon<Width> lexicon;
  Table<Width> table;
  Crew crew;
  bool count_misses;  // If so, every position has one life, which a miss does not take.
  unsigned rules;
  int breadth;
  bool table_may_grow;
  std::unique_ptr<DenseValues> dense;  // Once set, it knows the cost of every position.
};

template <class Width>
class Appraiser : public Splitter<Width> {
 public:
  using Cost = typename Width::Cost;
  using List = typename Splitter<Width>::List;
  using Mask = typename Splitter<Width>::Mask;
  template <class Words>
  using At = Position<Width, Words>;
  template <class Words>
  using TallyOf =
      Tally<Width,
            std::conditional_t<std::is_same_v<Words, List>, WordLists<Width>, WordMasks<Width>>>;

  explicit Appraiser(Shared<Width>& common)
      : Splitter<Width>(common.lexicon, common.count_misses, common.rules & kSmallSets),
        shared(common),
        count_misses(common.count_misses),
        rules_(common.rules),
        small_wins_(this->masks),
        small_misses_(this->masks) {
    if (!uses(kSmallSets) || !uses(kMasks)) return;
    small_size_[0] = tuning::kSmallWins;
    small_size_[1] = !count_misses      ? tuning::kSmallLastLife
                     : Width::kWeighted ? tuning::kSmallWeightedMisses
                                        : tuning::kSmallMisses;
  }

  Shared<Width>& shared;
  const bool count_misses;

  bool uses(Rule rule) const { return rules_ & rule; }

  template <class Words>
  bool fits_frame(const At<Words>& at) const {
    return at.size <= WordMasks<Width>::kFrameWords && uses(kMasks);
  }

  template <class Words>
  bool is_small(const At<Words>& at) const {
    return at.size <= small_size_[at.lives == 1];
  }

  // Sets both bounds of a new position. If the lower one reaches `limit`, the upper may be unknown.
  template <class Words>
  REPRIEVE_INLINE void appraise(At<Words>& at, Cost limit = Width::kUnknown) {
    if (is_small(at) && solve_small(at, limit)) return;
    if (recall(at)) return;
    if constexpr (std::is_same_v<Words, List>) {
      if (fits_frame(at)) {
        At<Mask> framed = this->framed(at);
        estimate(framed, limit);
        at.bounds = framed.bounds;
        return;
      }
    }
    estimate(at, limit);
  }

  // Starts fetching the table's entries for a split, which are read one by one soon after.
  template <class Words>
  REPRIEVE_INLINE void prefetch(const Split<Width, Words>& split) const {
    for (const At<Words>& at : split) shared.table.prefetch(is_small(at) ? Key<Width>{} : at.key());
  }

  template <class Words>
  REPRIEVE_INLINE bool recall(At<Words>& at) const {
    if (shared.dense) {
      // The worst case asks only whether any word is lost.
      const std::int64_t misses = shared.dense->cost(at.first, std::uint32_t(at.open));
      at.bounds.low = at.bounds.high = Cost(count_misses ? misses : misses >= at.lives);
      return true;
    }
    Bounds<Width> known;
    if (!shared.table.find(at.key(), known)) return false;
    at.bounds.tighten(known);
    return true;
  }

  // `worth` is about the logarithm of the nodes that the bounds took, and at least 1.
  template <class Words>
  REPRIEVE_INLINE void remember(const At<Words>& at, int worth) {
    constexpr int kBatch = 256;  // The count is shared, so it is not touched for every key.
    if (!uses(kTable) || !shared.table.store(at.key(), at.bounds, std::uint8_t(worth))) return;
    if (++added_ % kBatch) return;
    shared.table.note_added(kBatch);
    if (shared.table_may_grow && shared.table.should_grow()) shared.crew.stop();
  }

  // The line of misses: the words that no run of the commonest letters can reach, after a guess
  // of the letter of rank `opening`. It does not fall as the rank rises.
  template <class Letters>
  REPRIEVE_INLINE Cost miss_line_bound(Cost weight, int lives, Letters& tally, int opening) const {
    if (!uses(kMissLine)) return 0;
    if (count_misses) {
      Cost misses = 0, left = weight - tally[opening].held;
      for (int rank = 0; left > 0; ++rank) {
        rank += rank == opening;
        misses += left;
        left -= tally[rank].held;
      }
      return misses;
    }
    const int last = std::min(lives, tally.size()) - 1;
    Cost left = weight - tally[std::max(opening, last)].held;
    for (int rank = 0; rank < last; ++rank) left -= tally[rank].held;
    return std::max<Cost>(left, 0);
  }

 private:
  template <class Words>
  REPRIEVE_INLINE bool solve_small(At<Words>& at, Cost limit) {
    if constexpr (std::is_same_v<Words, List>) {
      At<Mask> framed = this->framed(at);
      const bool solved = solve_small(framed, limit);
      at.bounds = framed.bounds;
      return solved;
    } else {
      if (!Width::kWeighted &&
          at.size == 2) {  // Settled, so any open letter misses the other word.
        at.bounds = {1, 1, std::uint8_t(lowest(at.open))};
        return true;
      }
      return count_misses ? small_misses_.solve(at, limit) : small_wins_.solve(at, limit);
    }
  }

  // Plays the commonest letter. That is a strategy, so it gives the upper bound; and being told
  // which group the word is in cannot hurt, so the groups with no life lost give a lower one.
  template <class Words>
  void estimate(At<Words>& at, Cost limit) {
    shared.crew.check();
    TallyOf<Words> tally(this->template sets<Words>(), at);
    at.bounds.low = miss_line_bound(at.weight, at.lives, tally, 0);
    if (at.bounds.low >= limit) return;
    const Arena::Scope scope(this->arena);
    const Split<Width, Words> split = this->split(at, tally[0], Price::kCharged);
    prefetch(split);
    Cost low = 0, high = split.paid;
    for (At<Words>& next : split) {
      appraise(next);
      low += next.lives == at.lives ? next.bounds.low : 0;
      high += next.bounds.high;
    }
    if constexpr (std::is_same_v<Words, Mask>) {
      if (count_misses)
        low = std::clamp(other_letters_bound(at, split, tally[0].letter), low, low + split.paid);
    }
    at.bounds.tighten({uses(kFreeGuess) ? low : 0, high, std::uint8_t(tally[0].letter)});
    remember(at, 1);
  }

  // A lower bound on the misses of any first guess but `letter`, whose appraised split this is.
  // Costly groups cost at least their own bounds; the other words, the miss that most must take.
  Cost other_letters_bound(const At<Mask>& at, const Split<Width, Mask>& split, int letter) const {
    Mask cheap = at.words;
    Cost bound = 0;
    for (const At<Mask>& next : split) {
      const bool costly = double(next.bounds.low) > tuning::kCostlyGroup * double(next.weight);
      cheap ^= costly ? next.words : 0;
      bound += costly ? next.bounds.low : 0;
    }
    const auto others = at.open ^ bit<typename Width::Letters>(letter);
    return bound + this->masks.weigh(cheap) -
           this->masks.rank(cheap, count(cheap), others).next().held;
  }

  const unsigned rules_;
  SmallSets<Width, false> small_wins_;
  SmallSets<Width, true> small_misses_;
  int small_size_[2] = {};  // With more lives than one, and with one.
  std::size_t added_ = 0;
};

REPRIEVE_TARGET_END
