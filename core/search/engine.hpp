// Runs a request from start to finish: picks the method, shares out the time, keeps the best.
#pragma once

#include "dense/methods.hpp"
#include "planner.hpp"
#include "solver.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
class Engine final : public Solver {
 public:
  using Cost = typename Traits::Cost;

  Engine(Lexicon<Traits> lexicon, const Problem& problem, const Settings& settings)
      : shared_{std::move(lexicon),
                {settings.memory, Rules(problem, settings).proves},
                Crew(settings.threads),
                {problem, settings}},
        objective_(problem.objective),
        lives_(objective_ == Objective::kWins     ? problem.lives
               : objective_ == Objective::kMisses ? 1
                                                  : kMaxLives),
        settings_(settings),
        dense_method_(dense_method(problem, settings)) {
    for (int thread = 0; thread < settings.threads; ++thread)
      searches_.push_back(std::make_unique<Search<Traits>>(shared_));
  }

  Result solve(const Request& request) override {
    if (request.first < kAnyLetter || request.first >= shared_.lexicon.alphabet())
      throw std::invalid_argument("the first letter is not in the alphabet");
    if (!(request.seconds >= 0)) throw std::invalid_argument("the time limit is negative");
    request_ = &request;
    start_ = Clock::now();
    const std::uint64_t nodes_before = nodes();
    poll_ = [&] { request.poll(nodes() - nodes_before); };

    best_ = {};
    best_.cost = std::numeric_limits<std::int64_t>::max();
    adopt_plan(Policy::kGreedy, lives_, kNever);
    best_.greedy = best_.cost;
    if (request.seconds > 0) objective_ == Objective::kWorstCase ? solve_worst_case() : solve_sum();
    // The strategy's cost comes from playing it, so this checks the whole search.
    if (shared_.rules.proves)
      REPRIEVE_ASSERT(best_.canonical ? best_.lower == best_.cost : best_.lower <= best_.cost);
    best_.nodes = nodes() - nodes_before;
    return std::move(best_);
  }

  void ponder(const std::vector<Question>& questions, const Request& request) override {
    if (questions.empty()) return;
    start_ = Clock::now();
    poll_ = [&] { request.poll(nodes()); };
    std::vector<std::atomic<bool>> answered(questions.size());
    const auto answer = [&](Search<Traits>& search, std::size_t index) {
      if (answered[index]) return true;
      const Arena::Scope scope(search.splitter.arena);
      const auto limit = Cost(std::min<std::int64_t>(questions[index].limit, Traits::kUnknown));
      search.cost_of(pose(search, questions[index]), limit);
      return answered[index] = true;
    };
    // All threads join in the first question, the largest. Then they take one each, and at last
    // help with any that is unfinished.
    const Clock::time_point end = after(request.seconds);
    race<bool>(end, true, [&](Search<Traits>& search) { return answer(search, 0); });
    std::atomic<std::size_t> taken{0};
    race<bool>(end, true, [&](Search<Traits>& search) {
      for (std::size_t index; (index = taken++) < questions.size();) answer(search, index);
      for (std::size_t index = 0; index < questions.size(); ++index) answer(search, index);
      return true;
    });
  }

  Advice advise(const Question& question) override {
    shared_.table_may_grow = false;
    shared_.crew.resume();
    Search<Traits>& search = *searches_[0];
    const Arena::Scope scope(search.splitter.arena);
    Advice advice{0, kAnyLetter};
    for (auto& at : pose(search, question)) {
      search.appraiser.appraise(at);
      if (at.bounds.letter == kNoLetter) search.search(at, Traits::kUnknown);
      advice.cost += at.bounds.high;
      if (std::size_t(at.size) == question.words.size()) advice.letter = at.bounds.letter;
    }
    return advice;
  }

 private:
  static constexpr Clock::time_point kNever = Clock::time_point::max();

  static Split<typename Splitter<Traits>::Listed> pose(Search<Traits>& search,
                                                       const Question& question) {
    if (int(question.words.size()) <= question.lives) return {nullptr};
    return search.splitter.settled(search.splitter.lists.these_words(question.words),
                                   question.lives);
  }

  void solve_sum() {
    const auto limit = Cost(std::min<std::int64_t>(request_->limit, Traits::kUnknown));
    bool exact = prove([&](Clock::time_point by) { return raise_lower(limit, by); });
    if (best_.lower >= limit) return;
    if (!exact) {
      polish(after(tuning::kPolishTime * request_->seconds));
      adopt_plan(Policy::kBestKnown, lives_, grace_ends());
      exact = climb(after(request_->seconds));
    }
    if (!exact || !adopt_plan(Policy::kOptimal, lives_, grace_ends()))
      adopt_plan(Policy::kBestKnown, lives_, after(request_->seconds + 2 * tuning::kGraceSeconds));
  }

  // The worst case is the most lives with which some word is lost.
  void solve_worst_case() {
    const Clock::time_point end = after(request_->seconds);
    if (prove([&](Clock::time_point by) { return refute_lives(by); })) return;
    // Lives that are too few are hard to refute only near the answer, and so are those that
    // suffice hard to confirm. So come at it from above too.
    const Clock::time_point polish_ends = after(tuning::kPolishTime * request_->seconds);
    while (best_.cost > best_.lower + 1 && bound(int(best_.cost), 1, polish_ends) == Cost{0} &&
           adopt_plan(Policy::kOptimal, int(best_.cost), end))
      best_.canonical = false;
    refute_lives(end);
  }

  // Runs `attempt`, which returns whether it finished in time. Where dense tables suit the words,
  // it gets a head start on them.
  bool prove(const std::function<bool(Clock::time_point)>& attempt) {
    const Clock::time_point end = after(tuning::kProofTime * request_->seconds);
    if (dense_method_) {
      const double head_start = dense_method_->head_start_seconds(best_.greedy);
      if (settings_.method != Method::kDense && attempt(std::min(end, after(head_start))))
        return true;
      fill_dense_tables(end);
    }
    return attempt(shared_.dense ? grace_ends() : end);
  }

  // Returns whether it found lives that suffice, or reached the limit, before the deadline.
  bool refute_lives(Clock::time_point deadline) {
    for (;; ++best_.lower) {
      if (best_.lower >= request_->limit) return true;
      const int lives = int(best_.lower) + 1;
      const std::optional<Cost> lost = bound(lives, 1, deadline);
      if (!lost) return false;
      if (*lost == 0) return adopt_plan(Policy::kOptimal, lives, grace_ends()), true;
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
      return search.cost_of(search.splitter.opening(request_->first, lives), limit);
    });
  }

  void polish(Clock::time_point deadline) {
    for (int size = 16; std::size_t(size) < 2 * shared_.lexicon.size(); size += size / 2) {
      const auto lower = race<Cost>(deadline, true, [&](Search<Traits>& search) REPRIEVE_TARGET {
        const auto split = search.splitter.opening(request_->first, lives_);
        const Cost sum = search.appraiser.appraise_all(split, Traits::kUnknown);
        for (auto& at : split) Planner<Traits>(search).polish(at, size, true);
        return sum;
      });
      if (!lower) return;
      best_.lower = std::max<std::int64_t>(best_.lower, *lower);
    }
  }

  // Makes a plan, and keeps it unless it is worse than the best. Returns whether it was finished.
  bool adopt_plan(Policy policy, int lives, Clock::time_point deadline) {
    // Growing the table could use up the moment that a plan has at the end of a time limit.
    const bool may_grow = policy == Policy::kOptimal && deadline == kNever;
    std::optional<Plan> plan = race<Plan>(deadline, may_grow, [&](Search<Traits>& search) {
      return Planner<Traits>(search).plan(policy, request_->first, lives);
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

  void fill_dense_tables(Clock::time_point deadline) {
    const std::size_t room = settings_.memory - std::min(settings_.memory, shared_.table.bytes());
    shared_.dense =
        dense_method_->fill(best_.greedy, {room, shared_.crew, deadline, poll_, dense_nodes_});
    if (shared_.dense || Clock::now() < deadline) dense_method_.reset();
  }

  // Runs `work` on every thread, and returns what the first to finish got, if any did in time.
  // When the table has to grow the work starts again, and finds its earlier results there.
  template <class Value>
  std::optional<Value> race(Clock::time_point deadline, bool may_grow,
                            const std::function<Value(Search<Traits>&)>& work) {
    shared_.table_may_grow = may_grow;
    std::optional<Value> value;
    std::atomic<bool> finished{false};
    const auto run = [&](int thread) {
      const Arena::Scope scope(searches_[thread]->splitter.arena);
      Value own = work(*searches_[thread]);
      if (!finished.exchange(true)) value = std::move(own);
      shared_.crew.stop();
    };
    while (!value && Clock::now() < deadline) {
      if (may_grow && shared_.table.should_grow())
        shared_.table.grow(shared_.crew, deadline, poll_);
      shared_.crew.run(run, deadline, poll_);
    }
    return value;
  }

  Clock::time_point after(double seconds) const {
    constexpr double kEndless = 1e9;  // The clock would overflow not far beyond.
    if (seconds > kEndless) return kNever;
    return start_ +
           std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  }

  Clock::time_point grace_ends() const { return after(request_->seconds + tuning::kGraceSeconds); }

  std::uint64_t nodes() const {
    std::uint64_t total = dense_nodes_;
    for (const auto& search : searches_) total += search->nodes();
    return total;
  }

  Shared<Traits> shared_;
  const Objective objective_;
  const int lives_;
  const Settings settings_;
  std::vector<std::unique_ptr<Search<Traits>>> searches_;  // One for each thread.
  std::unique_ptr<DenseMethod> dense_method_;              // Kept while dense tables are an option.
  std::atomic<std::uint64_t> dense_nodes_{0};

  // The request in hand.
  const Request* request_ = nullptr;
  Clock::time_point start_;
  std::function<void()> poll_;
  Result best_;
};

REPRIEVE_TARGET_END
