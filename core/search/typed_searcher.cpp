// The searcher for one width of numbers, and the choice of that width.
// It is compiled once for each instruction set: see support/target.hpp.
#include "sets/traits.hpp"
#include "solve_run.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
class TypedSearcher final : public Searcher {
 public:
  TypedSearcher(WordTable<Traits> word_table, const Problem& problem, const Settings& settings)
      : state_{problem,
               settings,
               {std::move(word_table),
                {settings.memory, Rules(problem, settings).proves},
                ThreadGroup(settings.threads),
                {problem, settings}}} {}

  Result solve(const Request& request, const Query& query) override {
    validate(state_.problem, request, query.start);
    const Timetable time(request.seconds);
    move_to(query.start);
    return SolveRun<Traits>(state_, request, query, time).run();
  }

  std::vector<std::int64_t> letter_costs(const Request& request, const Query& query) override {
    validate(state_.problem, request, query.start);
    if (state_.problem.objective == Objective::kWorstCase)
      throw std::invalid_argument("the worst case is no sum");
    const Timetable time(request.seconds);
    move_to(query.start);
    return SolveRun<Traits>(state_, request, query, time).letter_costs();
  }

  std::size_t bytes() const override {
    return state_.shared.table.bytes() + (state_.shared.dense ? state_.shared.dense->bytes() : 0);
  }

  void search_all(const std::vector<Question>& questions, const Request& request) override {
    if (questions.empty()) return;
    const Query query;
    const std::function<void()> poll = [&] { request.poll(state_.parallel.nodes()); };
    const typename ParallelSearch<Traits>::Terms terms{state_.problem.weights.size(),
                                                       Timetable().after(request.seconds), true,
                                                       poll, query.before_growth};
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
    state_.parallel.template race<bool>(terms,
                                        [&](Search<Traits>& search) { return answer(search, 0); });
    std::atomic<std::size_t> taken{0};
    state_.parallel.template race<bool>(terms, [&](Search<Traits>& search) {
      for (std::size_t index; (index = taken++) < questions.size();) answer(search, index);
      for (std::size_t index = 0; index < questions.size(); ++index) answer(search, index);
      return true;
    });
  }

  BestPlay best_known(const Question& question) override {
    state_.shared.table_may_grow = false;
    state_.shared.threads.resume();
    Search<Traits>& search = state_.parallel.first();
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
  using Cost = typename Traits::Cost;
  using Listed = typename Splitter<Traits>::Listed;

  void move_to(Start start) {
    if (start.lives == 0) start.lives = state_.problem.lives;
    if (state_.game && state_.game->start == start) return;
    Subgame game(state_.problem, state_.shared.word_table, start);
    if (game.is_over()) throw std::invalid_argument("the game is over");
    state_.game = std::move(game);
    state_.handover = {};
  }

  static Split<Listed> positions_of(Search<Traits>& search, const Question& question) {
    if (int(question.words.size()) <= question.lives) return {nullptr};
    return search.splitter.settled(search.splitter.lists.these_words(question.words),
                                   question.lives);
  }

  SearcherState<Traits> state_;
};

template <class Traits>
static std::unique_ptr<Searcher> searcher_if_it_holds(const Problem& problem,
                                                      const Settings& settings) {
  if (problem.alphabet > Traits::kLetters ||
      !Traits::holds(problem.weight(), problem.objective == Objective::kMisses))
    return nullptr;
  WordTable<Traits> word_table(problem);
  if (!word_table.is_sound()) return nullptr;
  return std::make_unique<TypedSearcher<Traits>>(std::move(word_table), problem, settings);
}

std::unique_ptr<Searcher> make_typed_searcher(const Problem& problem, const Settings& settings) {
  const bool unweighted = std::all_of(problem.weights.begin(), problem.weights.end(),
                                      [](std::int64_t weight) { return weight == 1; });
  if (!unweighted && problem.objective == Objective::kWorstCase) {
    Problem plain = problem;  // A word counts towards the worst case even if it weighs nothing.
    std::fill(plain.weights.begin(), plain.weights.end(), 1);
    return make_typed_searcher(plain, settings);
  }
  std::unique_ptr<Searcher> narrow = unweighted ? searcher_if_it_holds<Compact>(problem, settings)
                                                : searcher_if_it_holds<Weighted>(problem, settings);
  if (!narrow && unweighted) narrow = searcher_if_it_holds<Wide>(problem, settings);
  if (narrow) return narrow;
  return std::make_unique<TypedSearcher<General>>(WordTable<General>(problem), problem, settings);
}

REPRIEVE_TARGET_END
