// Branch and bound over all letters. docs/search.md has the argument for each rule.
//
// Every thread runs the same search from the top. They share the table, and each puts off what
// another has claimed until nothing else is left, so together they spread over the work.
#pragma once

#include "appraiser.hpp"

REPRIEVE_TARGET_BEGIN

template <class Width>
class Search : public Appraiser<Width> {
  using Base = Appraiser<Width>;

 public:
  using Letters = typename Width::Letters;
  using Cost = typename Width::Cost;
  using List = typename Base::List;
  using Mask = typename Base::Mask;
  template <class Words>
  using At = Position<Width, Words>;
  using Base::appraise, Base::arena, Base::count_misses, Base::recall, Base::remember, Base::shared,
      Base::uses;

  explicit Search(Shared<Width>& common) : Base(common), has_company_(common.crew.threads() > 1) {}

  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

  // Makes the bounds of an appraised position meet, or lifts the lower one to `limit`.
  template <class Words>
  REPRIEVE_INLINE void search(At<Words>& at, Cost limit) {
    if (at.bounds.low >= limit || at.bounds.is_exact()) return;
    if constexpr (std::is_same_v<Words, List>) {
      if (this->fits_frame(at)) {
        At<Mask> framed = this->framed(at);
        expand(framed, limit);
        at.bounds = framed.bounds;
        return;
      }
    }
    expand(at, limit);
  }

  // The cost of a guess if that is below `limit`, or else a lower bound of at least `limit`.
  // `miss_floor` is a lower bound on its miss group.
  template <class Words>
  Cost guess(const At<Words>& at, Choice<Cost> choice, Cost limit, Cost miss_floor = 0) {
    const Arena::Scope scope(arena);
    const Split<Width, Words> split = this->split(at, choice, Price::kCharged);
    if (miss_floor <= 0 || !split.starts_with_miss) return cost_of(split, limit);

    // The hit groups are small, and with the floor they often spare the miss group any look.
    this->prefetch(split);
    const Split<Width, Words> hits{split.positions + 1, split.size - 1, split.paid + miss_floor};
    Cost sum = appraise_all(hits, limit);
    if (sum < limit) sum = share_out(hits, limit);
    if (sum >= limit) return sum;
    sum -= miss_floor;
    At<Words>& miss = split.positions[0];
    appraise(miss, limit - sum);
    miss.bounds.lift(miss_floor);
    sum += miss.bounds.low;
    return sum >= limit ? sum : settle(split, limit);
  }

  // As `guess`, for a split that is not appraised yet.
  template <class Words>
  REPRIEVE_INLINE Cost cost_of(const Split<Width, Words>& split, Cost limit) {
    this->prefetch(split);
    const Cost sum = appraise_all(split, limit);
    return sum >= limit ? sum : settle(split, limit);
  }

  // Returns the sum of the lower bounds, and stops once that reaches `limit`.
  template <class Words>
  REPRIEVE_INLINE Cost appraise_all(const Split<Width, Words>& split, Cost limit) {
    Cost sum = split.paid;
    for (At<Words>& at : split) {
      if (sum >= limit) break;
      appraise(at, limit - sum);
      sum += at.bounds.low;
    }
    return sum;
  }

 private:
  // The letters of one position, as they are tried.
  template <class Words>
  struct Trial {
    At<Words>& at;
    Cost limit;
    Cost least;        // The least that any letter so far might cost.
    At<Words> poorer;  // The same words with one life less; no lives until it is appraised.

    Cost bar() const { return std::min(limit, at.bounds.high); }
    bool is_over() const { return at.bounds.low >= bar(); }
  };

  template <class Words>
  void expand(At<Words>& at, Cost limit) {
    shared.crew.check();
    Trial<Words> trial{at, limit, Width::kUnknown, {}};
    if (is_claimable(at) && (recall(at), trial.is_over())) return;
    const std::uint64_t start = nodes();
    nodes_.store(start + 1, std::memory_order_relaxed);
    typename Base::template TallyOf<Words> tally(this->template sets<Words>(), at);
    try_free_guess(at, tally[0], trial.bar());

    Letters tried = 0;
    std::uint64_t put_off = 0;  // By rank.
    const int ranks = std::min(tally.size(), shared.breadth);
    for (int rank = 0; rank < ranks && !trial.is_over(); ++rank) {
      const Choice<Cost> choice = tally[rank];
      // Neither bound falls as letters get rarer, so one that refutes this refutes the rest.
      Cost bound = this->miss_line_bound(at.weight, at.lives, tally, rank), floor = 0;
      if (bound < trial.bar() && rank > 0) bound = floor = one_life_less_bound(trial, choice.held);
      if (bound >= trial.bar()) {
        trial.least = std::min(trial.least, bound);
        break;
      }
      if (uses(kDominance) &&
          this->template sets<Words>().is_dominated(at.words, at.size, choice.letter, tried))
        continue;
      tried |= bit<Letters>(choice.letter);
      // Where the exact cost is wanted, all threads join in the first letter, which sets the bar.
      if ((rank > 0 || limit < at.bounds.high) && shared.crew.is_claimed(task(at, choice.letter)))
        put_off |= bit<std::uint64_t>(rank);
      else
        try_letter(trial, choice, floor);
    }
    for (int rank : Members(put_off))
      if (!trial.is_over())
        try_letter(trial, tally[rank], one_life_less_bound(trial, tally[rank].held));

    if (!trial.is_over()) at.bounds.low = std::min(trial.least, at.bounds.high);
    remember(at, 2 + highest(nodes() - start));
  }

  template <class Words>
  REPRIEVE_INLINE void try_letter(Trial<Words>& trial, Choice<Cost> choice, Cost miss_floor) {
    At<Words>& at = trial.at;
    const Crew::Claim claim(shared.crew, task(at, choice.letter));
    const Cost bar = trial.bar(), cost = guess(at, choice, bar, miss_floor);
    trial.least = std::min(trial.least, cost);
    if (cost < bar) {
      at.bounds.tighten({0, cost, std::uint8_t(choice.letter)});
      if (std::is_same_v<Words, List>) remember(at, 2);  // For other threads, and a run cut short.
    }
    if (is_claimable(at)) recall(at);
  }

  // Being told which group the word is in cannot hurt. If the groups of the commonest letter
  // reach the bar with its miss not charged, no letter needs a look.
  template <class Words>
  REPRIEVE_INLINE void try_free_guess(At<Words>& at, Choice<Cost> commonest, Cost bar) {
    const double worthwhile = count_misses ? tuning::kFreeGuessMisses *
                                                 double(at.bounds.high - at.weight + commonest.held)
                                           : tuning::kFreeGuessWins * double(at.weight);
    if (double(bar) > worthwhile || !uses(kFreeGuess)) return;
    const Arena::Scope scope(arena);
    const Split<Width, Words> split = this->split(at, commonest, Price::kFree);
    this->prefetch(split);
    Cost sum = appraise_all(split, bar);
    if (sum < bar) sum = share_out(split, bar);
    at.bounds.lift(sum);
  }

  // The best strategy for a miss group can be played on all the words, where it loses at most
  // those that hold the letter besides. So one search bounds the miss group of every letter.
  template <class Words>
  REPRIEVE_INLINE Cost one_life_less_bound(Trial<Words>& trial, Cost held) {
    const At<Words>& at = trial.at;
    if (at.lives == 1 || double(held) > tuning::kOneLifeLess * double(trial.bar()) ||
        !uses(kOneLifeLess))
      return 0;
    At<Words>& poorer = trial.poorer;
    if (poorer.lives == 0) {
      poorer = {at.words, at.open, at.first, at.size, at.lives - 1, at.weight, {}};
      appraise(poorer);
    }
    if (poorer.bounds.high > held) search(poorer, trial.bar() + held);
    return poorer.bounds.low - held;
  }

  // The cost of an appraised split if that is below `limit`, or else a bound of at least `limit`.
  template <class Words>
  REPRIEVE_INLINE Cost settle(const Split<Width, Words>& split, Cost limit) {
    Cost sum = share_out(split, limit);
    if (sum >= limit) return sum;
    for (bool first_pass : {true, false})
      for (At<Words>& at : split)
        if (!first_pass || !shared.crew.is_claimed(task(at))) sum += raise(at, Width::kUnknown);
    return sum;
  }

  // Tries to lift the sum of the lower bounds to `limit`, and returns that sum. Falls short only
  // if the limit is out of reach. Each position is asked for a share of what is missing, in
  // proportion to the gap between its bounds, since a part costs far less to prove than the whole.
  template <class Words>
  Cost share_out(const Split<Width, Words>& split, Cost limit) {
    Cost sum = split.paid, slack = 0;
    for (const At<Words>& at : split) sum += at.bounds.low, slack += gap(at);
    if (sum >= limit || sum + slack < limit) return sum;
    const Arena::Scope scope(arena);
    At<Words>** const order = arena.template take<At<Words>*>(split.size);
    const int open = order_cheapest_first(split, order);
    const double boost = !uses(kSharedLimit) ? double(Width::kUnknown)
                         : count_misses      ? tuning::kShareMisses
                                             : tuning::kShareWins;
    const auto lift = [&](At<Words>& at, Cost target) REPRIEVE_TARGET {
      slack -= gap(at);
      sum += raise(at, target);
      slack += gap(at);
      return sum >= limit || sum + slack < limit;
    };

    struct Promise {
      At<Words>* at;
      Cost target;
    };
    for (Promise* const promises = arena.template take<Promise>(open);;) {
      int waiting = 0;
      Cost ahead = slack, promised = 0;
      for (int index = 0; index < open && sum + promised < limit; ++index) {
        At<Words>& at = *order[index];
        if (at.bounds.is_exact()) continue;
        const Cost missing = limit - sum - promised, most = std::min(missing, gap(at));
        const double fair = std::ceil(boost * double(missing) * double(gap(at)) / double(ahead));
        const Cost share = fair < double(most) ? Cost(fair) : most;
        ahead -= gap(at);
        if (shared.crew.is_claimed(task(at))) {
          promises[waiting++] = {&at, at.bounds.low + share};
          promised += share;
        } else if (lift(at, at.bounds.low + share)) {
          return sum;
        }
      }
      for (int index = 0; index < waiting; ++index)
        if (lift(*promises[index].at, promises[index].target)) return sum;
    }
  }

  // Lists the positions whose bounds have not met, and returns how many there are. Those that
  // yield most for least come first, so that what they give beyond their share spares the others.
  template <class Words>
  REPRIEVE_INLINE int order_cheapest_first(const Split<Width, Words>& split,
                                           At<Words>** order) const {
    int open = 0;
    for (At<Words>& at : split)
      if (!at.bounds.is_exact()) order[open++] = &at;
    const bool by_size = count_misses;
    std::sort(order, order + open, [by_size](const At<Words>* one, const At<Words>* other) {
      if (by_size) return one->size < other->size;
      return double(one->bounds.high - one->bounds.low) * other->size >
             double(other->bounds.high - other->bounds.low) * one->size;
    });
    return open;
  }

  // Searches to `target`, and returns how far the lower bound rose.
  template <class Words>
  REPRIEVE_INLINE Cost raise(At<Words>& at, Cost target) {
    if (at.bounds.is_exact()) return 0;
    const Cost before = at.bounds.low;
    const Crew::Claim claim(shared.crew, task(at));
    search(at, target);
    return at.bounds.low - before;
  }

  template <class Words>
  static Cost gap(const At<Words>& at) {
    return at.bounds.high - at.bounds.low;
  }

  // What fits a frame is over too soon for another thread to help.
  template <class Words>
  REPRIEVE_INLINE bool is_claimable(const At<Words>& at) const {
    return std::is_same_v<Words, List> && has_company_ && !this->fits_frame(at);
  }

  // A number for the work on a position, or on one of its letters; 0 if it is not worth a claim.
  template <class Words>
  REPRIEVE_INLINE std::uint64_t task(const At<Words>& at, int letter = kAnyLetter) const {
    return is_claimable(at) ? at.key().hash() + (letter + 1) * 0x9E3779B97F4A7C15 : 0;
  }

  const bool has_company_;
  std::atomic<std::uint64_t> nodes_{0};
};

REPRIEVE_TARGET_END
