// When the tables for wins are used, and with how many rare letters.
#include <cmath>
#include <thread>

#include "dense/handover.hpp"
#include "forecast.hpp"
#include "kept_tables.hpp"
#include "pieces.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {
namespace {

// Below these the search always wins.
constexpr int kFewestLives = 5;
constexpr std::size_t kFewestWords = 200;

class DenseWins final : public DenseMethod {
 public:
  DenseWins(const Problem& problem, const Settings& settings)
      : problem_(problem), settings_(settings), weight_(double(problem.weight())) {}

  // Where the tables are likely to win, enough for an easy problem. Elsewhere they only put a
  // ceiling on a search that stalls.
  double head_start_seconds(std::int64_t greedy) const override {
    constexpr double kShortShare = 0.3, kMostShortSeconds = 0.03;
    const double tables = rough_seconds() / cores();
    return is_promising(greedy) ? std::min(kShortShare * tables, kMostShortSeconds) : tables;
  }

  std::unique_ptr<DenseTables> fill(std::int64_t, const DenseLimits& limits) override {
    if (Clock::now() >= limits.deadline) return nullptr;
    Budget budget(limits.bytes);
    budget.take(Words::most_bytes(problem_));
    auto own_words = std::make_unique<const Words>(problem_);
    const Words& words = *own_words;
    const Forecast plan = best_forecast(words, double(budget.left()));
    const bool fits = plan.bytes <= double(budget.left()) || !(settings_.rules & kPieces);
    constexpr double kTimeMargin = 1.3, kTimesInPieces = 2.5, kLeastPiece = 0.1;
    const std::chrono::duration<double> left = limits.deadline - Clock::now();
    if (settings_.method != Method::kDense &&
        (plan.bytes * (fits ? 1 : kLeastPiece) > double(budget.left()) ||
         kTimeMargin * (fits ? 1 : kTimesInPieces) * plan.seconds / cores() > left.count()))
      return nullptr;

    // Other engines need give up no more than this may take.
    constexpr double kForecastMargin = 2, kSlack = 64 << 20;
    const auto most =
        std::size_t(std::min(double(budget.left()), kForecastMargin * plan.bytes + kSlack));
    const std::size_t unused = budget.left() - most;
    budget.take(unused);
    limits.make_room(limits.bytes - unused);

    auto own_tools = std::make_unique<Tools>(words, settings_.rules, plan.rare_count,
                                             problem_.lives, budget, limits);
    Tools& tools = *own_tools;
    const std::vector<Root> starts =
        Expander(words, tools.layout.rare, false).settled(words.all(), problem_.lives);
    auto known = std::make_unique<KnownCosts>();
    if (fits && settings_.rules & kWholeGraph) {
      try {
        auto whole = std::make_unique<Piece>(tools, problem_.lives, budget.left(), plan.bytes);
        const Filled filled = whole->fill(starts, Filler::Keep::kManyLives);
        // The search needs room beside them, for the positions with few lives.
        if (const std::size_t used = limits.bytes - unused - whole->budget.left();
            limits.keeps_tables && used < limits.bytes / 2)
          return std::make_unique<KeptTables>(std::move(own_words), std::move(own_tools),
                                              std::move(whole), filled, used);
        copy_costs(tools, filled, starts, !limits.plans_only_the_optimum, *known);
        return known;
      } catch (const std::bad_alloc&) {  // The forecast was too low.
        if (!(settings_.rules & kPieces)) throw;
      }
    }
    // Pieces are for what is larger than the memory, whatever the forecast said.
    const double whole_bytes = std::max(plan.bytes, double(budget.left()));
    PieceByPiece(tools, problem_.lives, budget.left(), whole_bytes / words.size())
        .solve(starts, *known);
    return known;
  }

 private:
  // The search's upper bounds are tight where little is lost, and its lower ones where much is.
  bool is_promising(std::int64_t greedy) const {
    constexpr int kUsualLives = 6;
    constexpr double kMostLost = 0.27;
    // Each life slows the search twice as much as the tables.
    const double least_lost = std::ldexp(0.035, kUsualLives - problem_.lives);
    return REPRIEVE_INSTRUCTIONS >= 0 && more_letters() == 0 && problem_.lives >= kUsualLives &&
           double(greedy) > least_lost * weight_ && double(greedy) < kMostLost * weight_;
  }

  // Every problem asks for this, so it cannot afford a forecast. Length makes little difference.
  double rough_seconds() const {
    constexpr double kSecondsPerWord = 1.6e-4, kGrowthPerLife = 1.6, kWeighted = 1.7,
                     kGrowthPerLetter = 1.8;
    constexpr int kLastCostlyLife = 12;
    const auto words = double(problem_.weights.size());
    const int lives = std::min(problem_.lives, kLastCostlyLife) - kFewestLives;
    return kSecondsPerWord * kSlowdown * words * std::pow(kGrowthPerLife, lives) *
           (weight_ > words ? kWeighted : 1) * std::pow(kGrowthPerLetter, more_letters());
  }

  // Each letter beyond these costs the tables far more than it does the search.
  int more_letters() const {
    constexpr int kUsualLetters = 32;
    return std::max(problem_.alphabet - kUsualLetters, 0);
  }

  double cores() const {
    static const int present = int(std::thread::hardware_concurrency());
    return present > 0 ? std::min(settings_.threads, present) : settings_.threads;
  }

  // The quickest that fits, or else the smallest. More rare letters make fewer but larger tables,
  // so time and memory each fall and then rise.
  Forecast best_forecast(const Words& words, double most_bytes) const {
    Forecaster forecaster(words, problem_.lives, settings_.threads, std::size_t(most_bytes));
    const int most = std::min(words.alphabet() - words.alphabet() / 4, kMostRareLetters);
    Forecast best = forecaster.forecast(most);
    for (int rare = most - 1, in_vain = 0; rare >= most / 2 && in_vain < 2; --rare) {
      const Forecast next = forecaster.forecast(rare);
      const bool is_better = best.bytes > most_bytes
                                 ? next.bytes < best.bytes
                                 : next.bytes <= most_bytes && next.seconds < best.seconds;
      if (is_better) best = next;
      in_vain = is_better ? 0 : in_vain + 1;
    }
    return best;
  }

  const Problem problem_;
  const Settings settings_;
  const double weight_;
};

}  // namespace
}  // namespace wins

std::unique_ptr<DenseMethod> dense_wins(const Problem& problem, const Settings& settings) {
  const std::size_t size = problem.weights.size();
  const bool can_hold = wins::Words::can_hold(problem) && problem.lives > 0 &&
                        problem.lives < problem.alphabet && std::size_t(problem.lives) < size;
  const bool may_win = problem.lives >= wins::kFewestLives && size >= wins::kFewestWords;
  if (!can_hold || !(may_win || settings.method == Method::kDense)) return nullptr;
  if (problem.weight() > std::numeric_limits<wins::Weight>::max()) return nullptr;
  return std::make_unique<wins::DenseWins>(problem, settings);
}

REPRIEVE_TARGET_END
