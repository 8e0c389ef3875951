// Branch and bound over all letters, for one thread. docs/search.md argues each step, by number.
//
// To find a cost "up to `limit`" is to find it exactly if it is below `limit`, and otherwise to
// find a lower bound of at least `limit`.
#pragma once

#include "appraiser.hpp"
#include "scheduler.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
class Search {
 public:
  using Cost = typename Traits::Cost;

  explicit Search(SharedState<Traits>& shared)
      : rules(shared.rules),
        threads(shared.threads),
        splitter(shared.word_table, rules),
        memo(shared),
        appraiser(shared, splitter, memo),
        scheduler_(shared, splitter) {}

  const Rules rules;
  ThreadGroup& threads;
  Splitter<Traits> splitter;
  Memo<Traits> memo;
  Appraiser<Traits> appraiser;

  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

  // Tightens the bounds of an appraised position until they give its cost up to `limit`.
  template <class At>
  REPRIEVE_INLINE void search(At& at, Cost limit) {
    if (at.bounds.low >= limit || at.bounds.is_exact()) return;
    splitter.in_best_form(at, [&](auto& same) REPRIEVE_TARGET -> void { expand(same, limit); });
  }

  // The cost of a guess, up to `limit`. `miss_floor` is as `miss_group_bound` gives it.
  template <class At>
  Cost guess(const At& at, Move<Cost> move, Cost limit, Cost miss_floor = 0) {
    REPRIEVE_ASSERT(at.open >> move.letter & 1);
    const Arena::Scope scope(splitter.arena);
    const Split<At> split = splitter.split(at, move, Price::kCharged);
    if (miss_floor <= 0 || !split.starts_with_miss) return cost_of(split, limit);

    // The hit groups are small, and with the floor they often spare the miss group any look.
    At& miss = split.positions[0];
    memo.prefetch(miss.key());
    const Split<At> hits{split.positions + 1, split.size - 1, split.paid + miss_floor};
    Cost sum = appraiser.appraise_all(hits, limit);
    if (sum >= limit) return sum;
    sum -= miss_floor;
    appraiser.appraise(miss, limit - sum);
    if (!rules.count_misses) lift(miss, miss_floor);
    sum += miss.bounds.low;
    return sum >= limit ? sum : settle(split, limit);
  }

  // The cost of a new split, up to `limit`.
  template <class At>
  REPRIEVE_INLINE Cost cost_of(const Split<At>& split, Cost limit) {
    const Cost sum = appraiser.appraise_all(split, limit);
    return sum >= limit ? sum : settle(split, limit);
  }

 private:
  // A position while its letters are tried.
  template <class At>
  struct Node {
    At& at;
    Cost limit;
    Cost least = Traits::kUnknown;  // The least that any letter so far might cost.
    At poorer{};                    // The same words with one life less; no lives until appraised.

    // A letter is of use only if it costs less than this.
    Cost bar() const { return std::min(limit, at.bounds.high); }
    bool is_decided() const { return at.bounds.low >= bar(); }
  };

  // The recursion, which comes back here through `guess`, `share_out` and `search`.
  // Given: an appraised position, with low < high and low < limit.
  // Then: low <= its cost <= high still, and either low == high or low >= limit.
  template <class At>
  void expand(At& at, Cost limit) {
    Node<At> node{at, limit};
    REPRIEVE_ASSERT(at.bounds.high < Traits::kUnknown && !node.is_decided());
    threads.check();

    // Step 1. Transposition table: another thread may have done the work since the appraisal.
    if (scheduler_.is_shared(at) && memo.recall(at) && node.is_decided()) return;
    const std::uint64_t start = nodes();
    nodes_.store(start + 1, std::memory_order_relaxed);

    // Step 2. Move ordering: the commonest letter first.
    auto moves = splitter.rank_moves(at);

    // Step 3. A free guess, which may refute every letter at once.
    try_free_guess(at, moves[0], node.bar());

    typename Traits::Letters tried = 0;
    std::uint64_t put_off = 0;  // By rank.
    const int ranks = std::min(moves.size(), rules.breadth);
    for (int rank = 0; rank < ranks && !node.is_decided(); ++rank) {
      const Move<Cost> move = moves[rank];

      // Steps 4 and 5. The line of misses, then a floor for the miss. Both hold for rarer letters.
      Cost bound = appraiser.miss_line_bound(at, moves, rank), miss_floor = 0;
      if (bound < node.bar() && rank > 0) bound = miss_floor = miss_group_bound(node, move);
      if (bound >= node.bar()) {
        node.least = std::min(node.least, bound);
        break;
      }

      // Step 6. Dominance: a letter already tried is in every word that holds this one.
      if (rules.uses(kDominance) && splitter.is_dominated(at, move.letter, tried)) continue;
      tried |= bit<decltype(tried)>(move.letter);

      // Step 7. Guess it: now, or last if another thread has claimed it. Where the exact cost is
      // wanted, all threads join in the first letter, which sets the bar.
      if ((rank > 0 || limit < at.bounds.high) && scheduler_.is_claimed(at, move.letter))
        put_off |= bit<std::uint64_t>(rank);
      else
        try_move(node, move, miss_floor);
    }
    for (int rank : Members(put_off))
      if (!node.is_decided()) try_move(node, moves[rank], miss_group_bound(node, moves[rank]));

    // Step 8. No letter costs less than `least`, so the position does not. Store its bounds.
    if (!node.is_decided()) lift(at, node.least);
    REPRIEVE_ASSERT(node.is_decided());
    memo.remember(at, 2 + highest(nodes() - start));
  }

  // Step 3. Being told which group the word is in cannot hurt. So the position costs at least
  // what the groups of the commonest letter do, with its miss not charged.
  template <class At>
  REPRIEVE_INLINE void try_free_guess(At& at, Move<Cost> commonest, Cost bar) {
    if (rules.count_misses || double(bar) > tuning::kFreeGuess * double(at.weight) ||
        !rules.uses(kFreeGuess))
      return;
    const Arena::Scope scope(splitter.arena);
    const Split<At> split = splitter.split(at, commonest, Price::kFree);
    Cost low = appraiser.appraise_all(split, bar);
    const double little =
        Traits::kWeighted ? tuning::kFreeWeightedMissGroup : tuning::kFreeMissGroup;
    // Work on the hit groups serves the real guess too. Work on the miss group does not, so it is
    // counted on only where very little has to be shown.
    if (low < bar && split.starts_with_miss && double(bar) > little * double(at.weight)) {
      Cost hope = -split.positions[0].bounds.gap();
      for (const At& next : split) hope += next.bounds.high;
      if (hope < bar) return lift(at, low);
    }
    lift(at, low < bar ? share_out(split, bar) : low);
  }

  // Step 5. A lower bound on the miss group. For misses it holds only if the letter is optimal, so
  // it may refute the letter, but must not be stored as a bound of that group.
  template <class At>
  REPRIEVE_INLINE Cost miss_group_bound(Node<At>& node, Move<Cost> move) {
    if (!rules.count_misses) return one_life_less_bound(node, move);
    if (!rules.uses(kWaiting)) return 0;
    const Cost missed = node.at.weight - move.held,
               misses = misses_if_optimal<Traits>(missed, move.held);
    return double(misses) > tuning::kWaitingNear * double(node.bar()) ? misses - missed : 0;
  }

  // The best strategy for a miss group can be played on all the words, where it loses at
  // most those that hold the letter besides. So one search bounds the miss group of every letter.
  template <class At>
  REPRIEVE_INLINE Cost one_life_less_bound(Node<At>& node, Move<Cost> move) {
    const At& at = node.at;
    const bool is_cheap = Traits::kWeighted || Traits::kLetters > 32 || at.lives == 2;
    const double most = is_cheap ? tuning::kOneLifeLessCheap : tuning::kOneLifeLess;
    if (at.lives == 1 || double(move.held) > most * double(node.bar()) || !rules.uses(kOneLifeLess))
      return 0;
    At& poorer = node.poorer;
    if (poorer.lives == 0) {
      poorer = {at.words, at.open, at.first, at.size, at.lives - 1, at.weight, {}};
      appraiser.appraise(poorer, Traits::kUnknown);
    }
    if (poorer.bounds.high > move.held) search(poorer, node.bar() + move.held);
    return poorer.bounds.low - move.held;
  }

  // Step 7. A guess that costs less than the bar is exact, and becomes the upper bound.
  template <class At>
  REPRIEVE_INLINE void try_move(Node<At>& node, Move<Cost> move, Cost miss_floor) {
    At& at = node.at;
    const auto claim = scheduler_.claim(at, move.letter);
    const Cost bar = node.bar(), cost = guess(at, move, bar, miss_floor);
    node.least = std::min(node.least, cost);
    if (cost < bar) {
      at.bounds.tighten({0, cost, std::uint8_t(move.letter)}, rules.proves);
      if (At::kListed) memo.remember(at, 2);  // For other threads, and a run cut short.
    }
    if (scheduler_.is_shared(at)) memo.recall(at);
  }

  // The cost of an appraised split, up to `limit`.
  template <class At>
  REPRIEVE_INLINE Cost settle(const Split<At>& split, Cost limit) {
    if (const Cost sum = share_out(split, limit); sum >= limit) return sum;
    for (At& at : split)
      if (!scheduler_.is_claimed(at)) claim_and_search(at, Traits::kUnknown);
    Cost sum = split.paid;
    for (At& at : split) {
      claim_and_search(at, Traits::kUnknown);
      sum += at.bounds.low;
    }
    REPRIEVE_ASSERT(sum < limit);
    return sum;
  }

  // A lower bound on an appraised split, which is below `limit` only if the cost is too.
  template <class At>
  Cost share_out(const Split<At>& split, Cost limit) {
    const Arena::Scope scope(splitter.arena);
    Shares<At> shares(split, limit, rules, splitter.arena);
    const auto prove = [&](At& at, Cost target) REPRIEVE_TARGET { claim_and_search(at, target); };
    while (!shares.is_decided()) scheduler_.run_round(shares, prove);
    return shares.low();
  }

  template <class At>
  REPRIEVE_INLINE void claim_and_search(At& at, Cost limit) {
    if (at.bounds.is_exact()) return;
    const auto claim = scheduler_.claim(at);
    search(at, limit);
  }

  template <class At>
  REPRIEVE_INLINE void lift(At& at, Cost floor) const {
    at.bounds.tighten({floor, at.bounds.high, at.bounds.letter}, rules.proves);
  }

  Scheduler<Traits> scheduler_;
  std::atomic<std::uint64_t> nodes_{0};
};

REPRIEVE_TARGET_END
