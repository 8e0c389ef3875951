// When the tables for wins are used, and with how many rare letters.
#include <thread>

#include "builder.hpp"
#include "dense/methods.hpp"
#include "forecast.hpp"
#include "harvest.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {
namespace {

// These affect only speed. Below the first two the search always wins.
constexpr int kFewestLives = 5;
constexpr std::size_t kFewestWords = 200;
constexpr int kManyLives = 7;
// The search is strong where little is lost: its cheap upper bounds are then mostly exact.
constexpr double kLeastShareLost = 0.007;

class DenseWins final : public DenseMethod {
 public:
  DenseWins(const Problem& problem, const Settings& settings)
      : problem_(problem), settings_(settings) {}

  // With few lives, longer than the tables would take. With many, enough for an easy problem.
  double head_start_seconds() const override {
    constexpr double kSecondsPerWord = 5e-4, kShare = 0.3, kMostSeconds = 0.25;
    const double tables = kSecondsPerWord * kSlowdown * double(problem_.weights.size()) / cores();
    if (problem_.lives < kManyLives) return 3 * tables;
    return std::min(kShare * tables, kMostSeconds * kSlowdown * kSlowdown);
  }

  std::unique_ptr<DenseTables> fill(std::int64_t greedy, const DenseLimits& limits) override {
    const std::vector<std::int64_t>& weights = problem_.weights;
    const std::int64_t total = std::accumulate(weights.begin(), weights.end(), std::int64_t{0});
    if (total > std::numeric_limits<Weight>::max()) return nullptr;
    if (!is_forced() && problem_.lives >= kManyLives &&
        double(greedy) <= kLeastShareLost * double(total))
      return nullptr;
    try {
      return try_to_fill(limits);
    } catch (const OutOfRoom&) {
    } catch (const OutOfTime&) {
    } catch (const std::bad_alloc&) {
    }
    return nullptr;
  }

 private:
  bool is_forced() const { return settings_.method == Method::kDense; }

  double cores() const {
    static const int present = int(std::thread::hardware_concurrency());
    return present > 0 ? std::min(settings_.threads, present) : settings_.threads;
  }

  std::unique_ptr<DenseTables> try_to_fill(const DenseLimits& limits) const {
    if (Clock::now() >= limits.deadline) return nullptr;
    Budget budget(limits.bytes);
    budget.take(Words::most_bytes(problem_));
    const Words words(problem_);
    const Forecast plan = best_forecast(words, double(budget.left()));
    constexpr double kTimeMargin = 1.3;
    const std::chrono::duration<double> left = limits.deadline - Clock::now();
    if (!is_forced() &&
        (plan.bytes > double(budget.left()) || kTimeMargin * plan.seconds / cores() > left.count()))
      return nullptr;

    PagePool pool(budget, page_bytes(plan));
    Graph graph{plan.rare_count, problem_.lives, {}, {}, {}};
    Builder(words, settings_.rules & kDominance, graph, pool, limits).build();
    Filler filler(words, settings_.rules & kMissLine, graph, pool, limits);
    filler.fill();
    return harvest(words, graph, filler, limits);
  }

  // The quickest that fits, or else the smallest. More rare letters make fewer but larger tables,
  // so time and memory each fall and then rise.
  Forecast best_forecast(const Words& words, double room) const {
    Forecaster forecaster(words, problem_.lives, settings_.threads);
    const int most = std::min(words.alphabet() - words.alphabet() / 4, kMostRareLetters);
    Forecast best = forecaster.forecast(most);
    for (int rare = most - 1, in_vain = 0; rare >= most / 2 && in_vain < 2; --rare) {
      const Forecast next = forecaster.forecast(rare);
      const bool is_better = best.bytes > room ? next.bytes < best.bytes
                                               : next.bytes <= room && next.seconds < best.seconds;
      if (is_better) best = next;
      in_vain = is_better ? 0 : in_vain + 1;
    }
    return best;
  }

  // Each thread has some dozens of pages part full at a time.
  std::size_t page_bytes(const Forecast& plan) const {
    constexpr double kPagesPerThread = 400, kSmallest = 1 << 12, kLargest = 1 << 20;
    const double bytes = plan.bytes / (kPagesPerThread * settings_.threads);
    return bit<std::size_t>(highest(std::uint64_t(std::clamp(bytes, kSmallest, kLargest))));
  }

  const Problem problem_;
  const Settings settings_;
};

}  // namespace
}  // namespace wins

std::unique_ptr<DenseMethod> dense_wins(const Problem& problem, const Settings& settings) {
  const std::size_t size = problem.weights.size();
  const bool can_hold = problem.alphabet <= wins::kLetters && problem.lives > 0 &&
                        problem.lives < problem.alphabet && std::size_t(problem.lives) < size;
  const bool may_win = problem.lives >= wins::kFewestLives && size >= wins::kFewestWords;
  if (!can_hold || !(may_win || settings.method == Method::kDense)) return nullptr;
  return std::make_unique<wins::DenseWins>(problem, settings);
}

REPRIEVE_TARGET_END
