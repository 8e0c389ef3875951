// One request from start to finish: what is tried in which order, and the best that is found.
//
// Throughout, `best_.lower` <= the optimum <= `best_.cost`, which is what `best_.strategy` costs.
#pragma once

#include "dense/handover.hpp"
#include "parallel_search.hpp"
#include "planner.hpp"
#include "subgame.hpp"
#include "timetable.hpp"

REPRIEVE_TARGET_BEGIN

// What a searcher keeps from one request to the next.
template <class Traits>
struct SearcherState {
  const Problem problem;
  const Settings settings;
  SharedState<Traits> shared;
  ParallelSearch<Traits> parallel{shared, settings.memory};
  std::optional<Subgame> game{};  // The start of the latest request,
  Handover handover{};            // and how far its dense tables have got.
};

template <class Traits>
class SolveRun {
 public:
  // `time` has run since the request came.
  SolveRun(SearcherState<Traits>& state, const Request& request, const Query& query, Timetable time)
      : state_(state),
        game_(*state.game),
        request_(request),
        query_(query),
        objective_(state.problem.objective),
        lives_(objective_ == Objective::kWins     ? game_.start.lives
               : objective_ == Objective::kMisses ? 1
                                                  : kMaxLives),
        time_(time) {}

  Result run() {
    best_.cost = kNoLimit;
    if (!solve_at_once()) {
      plan_greedily();
      if (Clock::now() < time_.search_ends(1))
        objective_ == Objective::kWorstCase ? solve_worst_case() : solve_sum();
    }
    // A whole strategy's cost comes from playing it, so this checks the whole search.
    if (state_.shared.rules.proves)
      REPRIEVE_ASSERT(best_.canonical ? best_.lower == best_.cost : best_.lower <= best_.cost);
    best_.nodes = nodes();
    return std::move(best_);
  }

  std::vector<std::int64_t> letter_costs() {
    std::optional<std::vector<std::int64_t>> costs;
    const auto attempt = [&](Clock::time_point by) {
      costs = race<std::vector<std::int64_t>>(
          by, true, [&](Search<Traits>& search) { return cost_each_letter(search); });
      return bool(costs);
    };
    keeps_tables_ = true;
    const auto moment = time_.after(std::min(tuning::kMomentSeconds, request_.seconds));
    if (state_.settings.method == Method::kDense || !attempt(moment))
      plan_greedily(), prove(attempt);
    return costs.value_or(std::vector<std::int64_t>());
  }

 private:
  using Cost = typename Traits::Cost;
  using Letters = typename Traits::Letters;

  // Most hints are proved sooner than the greedy strategy, which is their fallback, could be made.
  bool solve_at_once() {
    if (query_.wants_strategy || request_.limit != kNoLimit ||
        game_.words.size() > tuning::kWordsAlone || state_.settings.method == Method::kDense)
      return false;
    const auto by =
        time_.after(std::min(tuning::kMomentSeconds, tuning::kProofTime * request_.seconds));
    if (objective_ == Objective::kWorstCase) return refute_lives(by) && best_.canonical;
    return raise_lower(Traits::kUnknown, by) && adopt_optimum(lives_);
  }

  std::vector<std::int64_t> cost_each_letter(Search<Traits>& search) const {
    const auto set = words(search);
    const auto cost = [&](int first, int lives) REPRIEVE_TARGET -> std::int64_t {
      const Arena::Scope scope(search.splitter.arena);
      return search.cost_of(search.splitter.opening(set, first, lives), Traits::kUnknown);
    };
    const std::int64_t best = cost(kAnyLetter, lives_);  // It fills the table for the letters.
    const std::int64_t wasted = objective_ == Objective::kMisses ? set.weight + best
                                : lives_ == 1                    ? set.weight
                                                                 : cost(kAnyLetter, lives_ - 1);
    std::vector<std::int64_t> costs(state_.problem.alphabet + 1, wasted);
    // No letter does worse than a sure miss, or better than the best.
    for (int letter : Members(Letters(set.some & ~game_.revealed)))
      costs[letter] = wasted == best ? best : cost(letter, lives_);
    return costs;
  }

  // The answer of last resort.
  void plan_greedily() {
    const Clock::time_point before = Clock::now();
    adopt_plan(Policy::kGreedy, lives_, kNever);
    best_.greedy = best_.cost;
    time_.start_search(Clock::now() - before);
  }

  void solve_sum() {
    const auto limit = Cost(std::min<std::int64_t>(request_.limit, Traits::kUnknown));
    bool exact = prove([&](Clock::time_point by) { return raise_lower(limit, by); });
    if (best_.lower >= limit) return;
    if (!exact) {
      polish(time_.search_ends(tuning::kPolishTime));
      adopt_plan(Policy::kBestKnown, lives_, time_.grace_ends(2));
      if (Clock::now() >= time_.search_ends(1)) return;
      exact = climb(time_.search_ends(1));
    }
    if (!exact || !adopt_optimum(lives_))
      adopt_plan(Policy::kBestKnown, lives_, time_.grace_ends(2));
  }

  // The worst case is the most lives with which some word is lost.
  void solve_worst_case() {
    const Clock::time_point end = time_.search_ends(1);
    if (prove([&](Clock::time_point by) { return refute_lives(by); })) return;
    // Lives that are too few are hard to refute only near the answer, and so are those that
    // suffice hard to confirm. So come at it from above too.
    const Clock::time_point polish_ends = time_.search_ends(tuning::kPolishTime);
    while (best_.cost > best_.lower + 1 && bound(int(best_.cost), 1, polish_ends) == Cost{0} &&
           adopt_plan(Policy::kOptimal, int(best_.cost), end))
      best_.canonical = false;
    refute_lives(end);
  }

  // Runs `attempt`, which returns whether it finished in time. Where dense tables suit the words,
  // it gets a head start on them.
  bool prove(const std::function<bool(Clock::time_point)>& attempt) {
    const Clock::time_point end = time_.search_ends(tuning::kProofTime);
    const auto problem = [&] { return game_.problem(); };
    if (const auto* method =
            state_.handover.pending(problem, state_.settings, time_.search_seconds())) {
      const double head_start =
          method->head_start_seconds(best_.greedy) / (keeps_tables_ ? tuning::kEveryLetter : 1);
      if (state_.settings.method != Method::kDense &&
          attempt(std::min(end, time_.after_searching(head_start))))
        return true;
      fill_dense_tables(end);
    }
    return attempt(state_.handover.is_filled() ? time_.grace_ends() : end);
  }

  void fill_dense_tables(Clock::time_point deadline) {
    SharedState<Traits>& shared = state_.shared;
    const std::size_t memory = state_.settings.memory;
    shared.dense.reset();  // Those of an earlier start have not been enough for this one.
    const auto make_room = [&](std::size_t more) {
      query_.before_growth(std::min(memory, shared.table.bytes() + more));
    };
    std::size_t bytes = memory - std::min(memory, shared.table.bytes());
    // The tables for wins are gone before the search needs its arenas again.
    state_.parallel.release_arenas();
    if (objective_ == Objective::kWins) bytes += state_.settings.thread_memory;
    const bool is_plain = query_.wants_strategy && request_.first == kAnyLetter;
    const DenseLimits limits{bytes,    shared.threads, deadline,     poll_, shared.dense_nodes,
                             is_plain, make_room,      keeps_tables_};
    shared.dense = game_.widen(state_.handover.fill(best_.greedy, limits));
    const bool are_kept = shared.dense && keeps_tables_ && objective_ == Objective::kWins;
    shared.table.allow(memory - (are_kept ? std::min(memory, shared.dense->bytes()) : 0));
  }

  // Returns whether it found lives that suffice, or reached the limit, before the deadline.
  bool refute_lives(Clock::time_point deadline) {
    for (;; ++best_.lower) {
      if (best_.lower >= request_.limit) return true;
      const int lives = int(best_.lower) + 1;
      const std::optional<Cost> lost = bound(lives, 1, deadline);
      if (!lost) return false;
      if (*lost == 0) return adopt_optimum(lives), true;
    }
  }

  // Lifts the lower bound in steps, each harder than the last. Returns whether it became exact.
  bool climb(Clock::time_point deadline) {
    // Small steps first, so that even a moment gains something. None is over an eighth of the gap.
    for (int parts = 1024;; parts = std::max(parts / 2, 8)) {
      const std::int64_t limit = best_.lower + 1 + (best_.cost - best_.lower) / parts;
      if (!raise_lower(Cost(limit), deadline)) return false;
      if (best_.lower < limit) return true;
    }
  }

  // Returns whether the search to `limit` finished.
  bool raise_lower(Cost limit, Clock::time_point deadline) {
    const std::optional<Cost> lower = bound(lives_, limit, deadline);
    if (lower) best_.lower = std::max<std::int64_t>(best_.lower, *lower);
    return bool(lower);
  }

  // The optimal cost if it is below `limit`, or else a lower bound of at least `limit`.
  std::optional<Cost> bound(int lives, Cost limit, Clock::time_point deadline) {
    return race<Cost>(deadline, true, [&](Search<Traits>& search) REPRIEVE_TARGET {
      return search.cost_of(search.splitter.opening(words(search), request_.first, lives), limit);
    });
  }

  // Improves the best known strategy with no proof, by solving ever larger positions exactly.
  void polish(Clock::time_point deadline) {
    for (int size = 16; std::size_t(size) < 2 * game_.words.size(); size += size / 2) {
      const auto lower = race<Cost>(deadline, true, [&](Search<Traits>& search) REPRIEVE_TARGET {
        const auto split = search.splitter.opening(words(search), request_.first, lives_);
        const Cost sum = search.appraiser.appraise_all(split, Traits::kUnknown);
        for (auto& at : split) Planner<Traits>(search).polish(at, size, true);
        return sum;
      });
      if (!lower) return;
      best_.lower = std::max<std::int64_t>(best_.lower, *lower);
    }
  }

  // Once the lower bound is exact, reads off as much of the optimal strategy as is wanted.
  // Returns whether that was finished.
  bool adopt_optimum(int lives) {
    if (query_.wants_strategy) return adopt_plan(Policy::kOptimal, lives, time_.grace_ends());
    std::optional<int> letter = request_.first;
    if (letter == kAnyLetter)
      letter =
          race<int>(time_.grace_ends(), time_.grace_ends() == kNever, [&](Search<Traits>& search) {
            return Planner<Traits>(search).first_letter(words(search), Letters(game_.revealed),
                                                        lives);
          });
    if (!letter) return false;
    best_.cost = best_.lower;
    best_.strategy = {std::uint8_t(*letter)};
    return best_.canonical = true;
  }

  // Makes a plan, and keeps it unless it is worse than the best. Returns whether it was finished.
  bool adopt_plan(Policy policy, int lives, Clock::time_point deadline) {
    // Growing the table could use up the moment that a plan has at the end of a time limit.
    const bool may_grow = policy == Policy::kOptimal && deadline == kNever;
    std::optional<Plan> plan = race<Plan>(deadline, may_grow, [&](Search<Traits>& search) {
      return Planner<Traits>(search).plan(policy, words(search), Letters(game_.revealed),
                                          request_.first, lives);
    });
    if (!plan) return false;
    const std::int64_t cost = objective_ == Objective::kWins     ? plan->lost
                              : objective_ == Objective::kMisses ? plan->misses
                                                                 : plan->most_misses;
    if (cost > best_.cost) return true;
    best_.cost = cost;
    best_.strategy = std::move(plan->letters);
    best_.canonical = policy == Policy::kOptimal;
    return true;
  }

  template <class Value>
  std::optional<Value> race(Clock::time_point deadline, bool may_grow,
                            const std::function<Value(Search<Traits>&)>& work) {
    return state_.parallel.race(
        {game_.words.size(), deadline, may_grow, poll_, query_.before_growth}, work);
  }

  auto words(Search<Traits>& search) const {
    return search.splitter.lists.these_words(game_.words);
  }

  std::uint64_t nodes() const { return state_.parallel.nodes() - nodes_before_; }

  SearcherState<Traits>& state_;
  const Subgame& game_;
  const Request& request_;
  const Query& query_;
  const Objective objective_;
  const int lives_;  // As the search counts them.
  const std::uint64_t nodes_before_ = state_.parallel.nodes();
  const std::function<void()> poll_ = [this] { request_.poll(nodes()); };
  Timetable time_;
  Result best_;
  bool keeps_tables_ = false;
};

REPRIEVE_TARGET_END
