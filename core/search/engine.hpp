// Runs a request from start to finish: picks the method, and keeps the best that it finds.
#pragma once

#include "dense/methods.hpp"
#include "parallel_search.hpp"
#include "planner.hpp"
#include "searcher.hpp"
#include "subgame.hpp"
#include "timetable.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
class TypedSearcher final : public Searcher {
 public:
  using Cost = typename Traits::Cost;

  TypedSearcher(WordTable<Traits> word_table, const Problem& problem, const Settings& settings)
      : shared_{std::move(word_table),
                {settings.memory, Rules(problem, settings).proves},
                ThreadGroup(settings.threads),
                {problem, settings}},
        problem_(problem),
        objective_(problem.objective),
        settings_(settings),
        parallel_(shared_, settings.memory) {}

  Result solve(const Request& request, const Query& query) override {
    if (request.first < kAnyLetter || request.first >= problem_.alphabet)
      throw std::invalid_argument("the first letter is not in the alphabet");
    if (request.first != kAnyLetter && query.start.guessed >> request.first & 1)
      throw std::invalid_argument("the first letter has been guessed");
    if (!(request.seconds >= 0)) throw std::invalid_argument("the time limit is negative");
    time_ = Timetable(request.seconds);
    move_to(query.start);
    request_ = &request;
    query_ = &query;
    const std::uint64_t nodes_before = nodes();
    poll_ = [&] { request.poll(nodes() - nodes_before); };

    best_ = {};
    best_.cost = std::numeric_limits<std::int64_t>::max();
    if (!solve_at_once()) {
      plan_greedily();
      if (Clock::now() < time_.search_ends(1))
        objective_ == Objective::kWorstCase ? solve_worst_case() : solve_sum();
    }
    // A whole strategy's cost comes from playing it, so this checks the whole search.
    if (shared_.rules.proves)
      REPRIEVE_ASSERT(best_.canonical ? best_.lower == best_.cost : best_.lower <= best_.cost);
    best_.nodes = nodes() - nodes_before;
    return std::move(best_);
  }

  std::size_t bytes() const override {
    return std::max(shared_.table.bytes(), shared_.dense ? settings_.memory : 0);
  }

  void search_all(const std::vector<Question>& questions, const Request& request) override {
    if (questions.empty()) return;
    const Query query;
    query_ = &query;
    time_ = Timetable(request.seconds);
    poll_ = [&] { request.poll(nodes()); };
    std::vector<std::atomic<bool>> answered(questions.size());
    const auto answer = [&](Search<Traits>& search, std::size_t index) {
      if (answered[index]) return true;
      const Arena::Scope scope(search.splitter.arena);
      const auto limit = Cost(std::min<std::int64_t>(questions[index].limit, Traits::kUnknown));
      search.cost_of(positions_of(search, questions[index]), limit);
      return answered[index] = true;
    };
    // All threads join in the first question, the largest. Then they take one each, and at last
    // help with any that is unfinished.
    const Clock::time_point end = time_.after(request.seconds);
    race<bool>(end, true, [&](Search<Traits>& search) { return answer(search, 0); });
    std::atomic<std::size_t> taken{0};
    race<bool>(end, true, [&](Search<Traits>& search) {
      for (std::size_t index; (index = taken++) < questions.size();) answer(search, index);
      for (std::size_t index = 0; index < questions.size(); ++index) answer(search, index);
      return true;
    });
  }

  BestPlay best_known(const Question& question) override {
    shared_.table_may_grow = false;
    shared_.threads.resume();
    Search<Traits>& search = parallel_.first();
    const Arena::Scope scope(search.splitter.arena);
    BestPlay play{0, kAnyLetter};
    for (auto& at : positions_of(search, question)) {
      search.appraiser.appraise(at);
      if (at.bounds.letter == kNoLetter) search.search(at, Traits::kUnknown);
      play.cost += at.bounds.high;
      if (std::size_t(at.size) == question.words.size()) play.letter = at.bounds.letter;
    }
    return play;
  }

 private:
  using Letters = typename Traits::Letters;
  using Listed = typename Splitter<Traits>::Listed;
  using Set = typename WordLists<Traits>::Set;

  void move_to(Start start) {
    if (start.word >= problem_.weights.size()) throw std::invalid_argument("there is no such word");
    if (start.lives < 0 || start.lives > kMaxLives)
      throw std::invalid_argument("the lives are out of range");
    if (start.lives == 0) start.lives = problem_.lives;
    if (start == start_) return;
    std::optional<Subgame> subgame;
    if (start.guessed) {
      if (letters_.empty()) letters_ = Subgame::letters_of(problem_);
      if (subgame.emplace(problem_, letters_, start).is_over())
        throw std::invalid_argument("the game is over");
    }
    subgame_ = std::move(subgame);
    start_ = start;
    lives_ = objective_ == Objective::kWins     ? start.lives
             : objective_ == Objective::kMisses ? 1
                                                : kMaxLives;
    dense_stage_ = DenseStage::kUnconsidered;
  }

  std::size_t size() const { return subgame_ ? subgame_->words.size() : problem_.weights.size(); }
  Letters revealed() const { return subgame_ ? Letters(subgame_->revealed) : 0; }

  Set words(Search<Traits>& search) const {
    auto& lists = search.splitter.lists;
    return subgame_ ? lists.these_words(subgame_->words) : lists.all_words();
  }

  // The positions that play starts from, after the request's first guess if it has one.
  Split<Listed> opening(Search<Traits>& search, int lives) const {
    Splitter<Traits>& splitter = search.splitter;
    const int first = request_->first;
    if (!subgame_) return splitter.opening(first, lives);
    const Set all = words(search);
    if (first == kAnyLetter) return splitter.settled(all, lives);
    Split<Listed> split{splitter.arena.template take<Listed>(all.size / 2)};
    const auto add = [&](const Set& group) {
      const bool missed = !(group.all & bit<Letters>(first));
      if (missed && lives == 1) split.paid = group.weight;
      if (const int left = lives - (missed && !shared_.rules.count_misses))
        for (const Listed& at : splitter.settled(group, left)) split.positions[split.size++] = at;
    };
    splitter.lists.split(all.words, all.size, first, 0, 0, add, add);
    return split;
  }

  // Most hints are proved sooner than the greedy strategy, which is their fallback, could be made.
  bool solve_at_once() {
    if (query_->wants_strategy || request_->limit != kNoLimit || size() > tuning::kWordsAlone ||
        settings_.method == Method::kDense)
      return false;
    const auto by =
        time_.after(std::min(tuning::kMomentSeconds, tuning::kProofTime * request_->seconds));
    if (objective_ == Objective::kWorstCase) return refute_lives(by) && best_.canonical;
    return raise_lower(Traits::kUnknown, by) && adopt_optimum(lives_);
  }

  static Split<Listed> positions_of(Search<Traits>& search, const Question& question) {
    if (int(question.words.size()) <= question.lives) return {nullptr};
    return search.splitter.settled(search.splitter.lists.these_words(question.words),
                                   question.lives);
  }

  // The answer of last resort.
  void plan_greedily() {
    const Clock::time_point before = Clock::now();
    adopt_plan(Policy::kGreedy, lives_, kNever);
    best_.greedy = best_.cost;
    time_.start_search(Clock::now() - before);
  }

  void solve_sum() {
    const auto limit = Cost(std::min<std::int64_t>(request_->limit, Traits::kUnknown));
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
    // Tables may have been ruled out only for lack of time.
    const bool has_more_time =
        dense_stage_ == DenseStage::kRuledOut && time_.search_seconds() > 2 * considered_seconds_;
    if (dense_stage_ == DenseStage::kUnconsidered || has_more_time) consider_dense_tables();
    if (dense_stage_ == DenseStage::kAnOption) {
      const double head_start = dense_method_->head_start_seconds(best_.greedy);
      if (settings_.method != Method::kDense &&
          attempt(std::min(end, time_.after_searching(head_start))))
        return true;
      fill_dense_tables(end);
    }
    return attempt(dense_stage_ == DenseStage::kFilled ? time_.grace_ends() : end);
  }

  // Returns whether it found lives that suffice, or reached the limit, before the deadline.
  bool refute_lives(Clock::time_point deadline) {
    for (;; ++best_.lower) {
      if (best_.lower >= request_->limit) return true;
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
      return search.cost_of(opening(search, lives), limit);
    });
  }

  void polish(Clock::time_point deadline) {
    for (int size = 16; std::size_t(size) < 2 * this->size(); size += size / 2) {
      const auto lower = race<Cost>(deadline, true, [&](Search<Traits>& search) REPRIEVE_TARGET {
        const auto split = opening(search, lives_);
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
    if (query_->wants_strategy) return adopt_plan(Policy::kOptimal, lives, time_.grace_ends());
    std::optional<int> letter = request_->first;
    if (letter == kAnyLetter)
      letter =
          race<int>(time_.grace_ends(), time_.grace_ends() == kNever, [&](Search<Traits>& search) {
            return Planner<Traits>(search).first_letter(words(search), revealed(), lives);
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
      return Planner<Traits>(search).plan(policy, words(search), revealed(), request_->first,
                                          lives);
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

  void consider_dense_tables() {
    Problem problem = subgame_ ? subgame_->problem(problem_, start_.lives) : problem_;
    problem.lives = start_.lives;
    dense_method_ = dense_method(problem, settings_);
    considered_seconds_ = time_.search_seconds();
    dense_stage_ = dense_method_ ? DenseStage::kAnOption : DenseStage::kRuledOut;
  }

  void fill_dense_tables(Clock::time_point deadline) {
    shared_.dense.reset();  // Those of an earlier start have not been enough for this one.
    query_->before_growth(settings_.memory);
    const std::size_t bytes = settings_.memory - std::min(settings_.memory, shared_.table.bytes());
    const bool is_plain = query_->wants_strategy && request_->first == kAnyLetter;
    auto tables = dense_method_->fill(
        best_.greedy, {bytes, shared_.threads, deadline, poll_, dense_nodes_, is_plain});
    shared_.dense = subgame_ ? subgame_->widen(std::move(tables)) : std::move(tables);
    if (!shared_.dense && Clock::now() >= deadline) return;
    dense_stage_ = shared_.dense ? DenseStage::kFilled : DenseStage::kRuledOut;
    dense_method_.reset();
  }

  // Returns what the first thread to finish got, if any did in time.
  template <class Value>
  std::optional<Value> race(Clock::time_point deadline, bool may_grow,
                            const std::function<Value(Search<Traits>&)>& work) {
    std::optional<Value> value;
    std::atomic<bool> finished{false};
    const auto run = [&](Search<Traits>& search) {
      Value own = work(search);
      if (!finished.exchange(true)) value = std::move(own);
    };
    parallel_.race(run, {size(), deadline, may_grow, poll_, query_->before_growth});
    return value;
  }

  std::uint64_t nodes() const { return dense_nodes_ + parallel_.nodes(); }

  SharedState<Traits> shared_;
  const Problem problem_;
  const Objective objective_;
  const Settings settings_;
  std::vector<std::uint64_t> letters_;  // Of each word, once a later position has been asked for.
  ParallelSearch<Traits> parallel_;
  std::atomic<std::uint64_t> dense_nodes_{0};

  // The position in hand.
  Start start_;
  std::optional<Subgame> subgame_;  // None for the problem's own start.
  int lives_ = 0;
  enum class DenseStage { kUnconsidered, kAnOption, kFilled, kRuledOut } dense_stage_{};
  std::unique_ptr<DenseMethod> dense_method_;
  double considered_seconds_ = 0;

  // The request in hand.
  const Request* request_ = nullptr;
  const Query* query_ = nullptr;
  Timetable time_;
  std::function<void()> poll_;
  Result best_;
};

REPRIEVE_TARGET_END
