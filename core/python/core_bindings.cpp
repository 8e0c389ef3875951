// The Python face of the core. src/reprieve/_core.pyi describes it.
#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "common.hpp"
#include "search/referee.hpp"
#include "search/searcher.hpp"

using namespace reprieve;

namespace {

Instructions allowed_instructions() {
  const auto is_set = [](const char* name) {
    const char* const value = std::getenv(name);
    return value && *value && std::string_view(value) != "0";
  };
  if (is_set("REPRIEVE_PORTABLE")) return Instructions::kPortable;
  return is_set("REPRIEVE_NO_AVX512") ? Instructions::kAvx2 : Instructions::kAvx512;
}

class PythonSearcher {
 public:
  PythonSearcher(const nb::bytes& spelling, int length, int alphabet,
                 std::vector<std::int64_t> weights, Objective objective, int lives, int threads,
                 std::size_t memory, unsigned rules, Method method, Instructions instructions,
                 int breadth, std::size_t thread_memory) {
    const Problem problem{length,    alphabet, numbers_of(spelling), std::move(weights),
                          objective, lives};
    const GilRelease gil;
    searcher_ = make_searcher(
        problem, {threads, memory, rules, method, instructions, breadth, thread_memory});
  }

  Result solve(int first, double seconds, const nb::object& progress,
               std::optional<std::int64_t> limit, std::uint32_t word, std::uint64_t guessed,
               int lives, bool wants_strategy, const nb::object& before_growth) {
    return ask(&Searcher::solve, {first, seconds, {}, limit.value_or(kNoLimit)},
               {{word, guessed, lives}, wants_strategy}, progress, before_growth);
  }

  std::vector<std::int64_t> letter_costs(double seconds, const nb::object& progress,
                                         std::uint32_t word, std::uint64_t guessed, int lives,
                                         const nb::object& before_growth) {
    return ask(&Searcher::letter_costs, {kAnyLetter, seconds}, {{word, guessed, lives}, false},
               progress, before_growth);
  }

  std::size_t bytes() const {
    if (busy_) throw std::invalid_argument("this searcher is running");
    return searcher_->bytes();
  }

 private:
  template <class Answer>
  Answer ask(Answer (Searcher::*question)(const Request&, const Query&), Request request,
             Query query, const nb::object& progress, const nb::object& before_growth) {
    if (busy_.exchange(true)) throw std::invalid_argument("this searcher is already running");
    struct Release {
      std::atomic<bool>& busy;
      ~Release() { busy = false; }
    } release{busy_};
    GilRelease gil;
    request.poll = [&](std::uint64_t nodes) { gil.poll(progress, nodes); };
    query.before_growth = [&](std::size_t bytes) {
      if (!before_growth.is_none()) gil.with_python([&] { before_growth(bytes); });
    };
    return (*searcher_.*question)(request, query);
  }

  std::unique_ptr<Searcher> searcher_;
  std::atomic<bool> busy_{false};
};

nb::bytes play_out(const nb::bytes& spelling, int length, int alphabet,
                   std::vector<std::int64_t> weights, Objective objective, int lives,
                   const nb::bytes& strategy) {
  const Problem problem{length,    alphabet, numbers_of(spelling), std::move(weights),
                        objective, lives};
  std::vector<std::uint8_t> letters = numbers_of(strategy), misses;
  {
    const GilRelease gil;
    validate(problem, {});
    misses = Referee(problem, letters).misses();
  }
  return bytes_of(misses);
}

}  // namespace

void bind_mixer(nb::module_& module);  // In mixer_bindings.cpp.

NB_MODULE(_core, module) {
  bind_mixer(module);
  nb::set_leak_warnings(false);  // A traceback that outlives an interrupt is no leak of ours.
  module.attr("MAX_LIVES") = kMaxLives;
  module.attr("ASSERTS") = bool(REPRIEVE_ASSERTS);

  nb::enum_<Instructions>(module, "Instructions")
      .value("PORTABLE", Instructions::kPortable)
      .value("AVX2", Instructions::kAvx2)
      .value("AVX512", Instructions::kAvx512);
  module.def("newest_instructions", &newest_instructions);
  module.def("allowed_instructions", &allowed_instructions);

  nb::enum_<Objective>(module, "Objective")
      .value("WINS", Objective::kWins)
      .value("MISSES", Objective::kMisses)
      .value("WORST_CASE", Objective::kWorstCase);

  nb::enum_<Method>(module, "Method")
      .value("AUTOMATIC", Method::kAutomatic)
      .value("SEARCH", Method::kSearch)
      .value("DENSE", Method::kDense);

  nb::enum_<Rule>(module, "Rule", nb::is_arithmetic())
      .value("TABLE", kTable)
      .value("SMALL_SETS", kSmallSets)
      .value("DOMINANCE", kDominance)
      .value("MISS_LINE", kMissLine)
      .value("ONE_LIFE_LESS", kOneLifeLess)
      .value("FREE_GUESS", kFreeGuess)
      .value("SHARED_LIMIT", kSharedLimit)
      .value("MASKS", kMasks)
      .value("WAITING", kWaiting)
      .value("WINNABLE", kWinnable)
      .value("PIECES", kPieces)
      .value("WHOLE_GRAPH", kWholeGraph);
  module.attr("ALL_RULES") = unsigned{kAllRules};

  module.def("play_out", &play_out, "spelling"_a, "length"_a, "alphabet"_a, "weights"_a,
             "objective"_a, "lives"_a, "strategy"_a);

  nb::class_<Result>(module, "Result")
      .def_ro("cost", &Result::cost)
      .def_ro("lower", &Result::lower)
      .def_ro("greedy", &Result::greedy)
      .def_ro("nodes", &Result::nodes)
      .def_ro("canonical", &Result::canonical)
      .def_prop_ro("strategy", [](const Result& result) { return bytes_of(result.strategy); });

  nb::class_<PythonSearcher>(module, "Searcher")
      .def(nb::init<const nb::bytes&, int, int, std::vector<std::int64_t>, Objective, int, int,
                    std::size_t, unsigned, Method, Instructions, int, std::size_t>(),
           "spelling"_a, "length"_a, "alphabet"_a, "weights"_a, "objective"_a, "lives"_a,
           "threads"_a, "memory"_a, "rules"_a, "method"_a, "instructions"_a,
           "breadth"_a = kMaxLetters, "thread_memory"_a = 0)
      .def("letter_costs", &PythonSearcher::letter_costs, "seconds"_a, "progress"_a.none(),
           "word"_a, "guessed"_a, "lives"_a, "before_growth"_a.none())
      .def("solve", &PythonSearcher::solve, "first"_a, "seconds"_a, "progress"_a.none(),
           "limit"_a = nb::none(), "word"_a = 0, "guessed"_a = 0, "lives"_a = 0,
           "wants_strategy"_a = true, "make_room"_a = nb::none())
      .def("table_bytes", &PythonSearcher::bytes);
}
