// When the tables for misses and the worst case are used, and with how wide a value.
#include "dense/methods.hpp"
#include "run.hpp"

REPRIEVE_TARGET_BEGIN
namespace {

class DenseMisses final : public DenseMethod {
 public:
  explicit DenseMisses(const Problem& problem) : problem_(problem) {}

  // About as long as the tables would take where the search is likely to win, and a moment if not.
  double head_start_seconds(std::int64_t) const override {
    constexpr double kMoment = 0.1, kSecondsPerWord = 0.0005;
    if (problem_.objective == Objective::kMisses) return kMoment;
    return kSecondsPerWord * double(problem_.weights.size());
  }

  std::unique_ptr<DenseTables> fill(std::int64_t greedy, const DenseLimits& limits) override {
    return fill_dense(problem_, greedy, limits);
  }

 private:
  const Problem problem_;
};

}  // namespace

std::unique_ptr<DenseMethod> dense_misses(const Problem& problem, const Settings& settings) {
  if (!DenseValues::suits(problem, settings.method)) return nullptr;
  return std::make_unique<DenseMisses>(problem);
}

REPRIEVE_TARGET_END
