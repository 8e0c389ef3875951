// When the tables for misses and the worst case are used, and with how wide a value and a vector.
#include "dense/handover.hpp"
#include "refiner.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {
namespace {

// The search is quicker for longer words.
constexpr int kUsefulPlaces = 7, kUsefulPlacesAtWorst = 5;

class DenseMisses final : public DenseMethod {
 public:
  DenseMisses(const Problem& problem, const Settings& settings)
      : problem_(problem), rules_(problem, settings), threads_(settings.threads) {}

  // About as long as the tables would take where the search is likely to win, and a moment if not.
  double head_start_seconds(std::int64_t) const override {
    constexpr double kMoment = 0.02, kSecondsPerEntry = 4e-9, kFewLongWords = 12'000;
    const bool may_win = !rules_.count_misses || (problem_.length >= kUsefulPlaces &&
                                                  sizing::even_words(problem_) < kFewLongWords);
    return kMoment + (may_win ? kSecondsPerEntry * sizing::entries(problem_) / threads_ : 0);
  }

  std::unique_ptr<DenseTables> fill(std::int64_t greedy, const DenseLimits& limits) override {
    if (!rules_.count_misses) return run<std::uint16_t, true>(limits, 1);
    const Cost weight = problem_.weight();
    // Values of two bytes stop at their greatest, which does little harm if few positions cost
    // more.
    if (weight <= 0xFFFF && greedy <= 0x14000) return run<std::uint16_t, false>(limits, 1);
    // The groups of a guess cost no more in all than their union, so no sum passes this.
    return run<std::uint32_t, false>(limits, 1 + (greedy + weight) / 0xFFFFFFFF);
  }

 private:
  template <class Value, bool kWorstCase>
  std::unique_ptr<DenseTables> run(const DenseLimits& limits, Cost scale) const {
    using Wide = Arithmetic<Value, kWorstCase, kVectorBytes / sizeof(Value)>;
    using Narrow = Arithmetic<Value, kWorstCase, sizing::kNarrowLanes>;
    if (sizing::wants_narrow_vectors(problem_, sizeof(Value), limits.bytes))
      return Refiner<Narrow>(problem_, rules_, limits, scale).run();
    return Refiner<Wide>(problem_, rules_, limits, scale).run();
  }

  const Problem problem_;
  const Rules rules_;
  const int threads_;
};

bool suits(const Problem& problem, Method method) {
  const int places = method == Method::kDense                  ? Boards::kMostPlaces
                     : problem.objective == Objective::kMisses ? kUsefulPlaces
                                                               : kUsefulPlacesAtWorst;
  const std::size_t words = problem.weights.size();
  return problem.length <= places && problem.alphabet <= Alphabet::kMostLetters && words >= 2 &&
         words <= bit<std::size_t>(Boards::kWordBits);
}

}  // namespace
}  // namespace misses

std::unique_ptr<DenseMethod> dense_misses(const Problem& problem, const Settings& settings) {
  if (!misses::suits(problem, settings.method)) return nullptr;
  return std::make_unique<misses::DenseMisses>(problem, settings);
}

REPRIEVE_TARGET_END
