// Chooses how fine the tables are. Finer ones take more memory and longer to fill, but leave less
// to the search. So it starts from an estimate, and goes finer whenever the search takes too long.
#pragma once

#include <numeric>

#include "exact_costs.hpp"
#include "sizing.hpp"
#include "table_filler.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

template <class V>
class Refiner {
 public:
  // The tables count in multiples of `scale`.
  Refiner(const Problem& problem, const Rules& rules, const DenseLimits& limits, Cost scale)
      : problem_(problem), rules_(rules), limits_(limits), scale_(scale) {
    for (Cost weight : problem.weights) weights_.push_back(Value(weight / scale));
  }

  // Returns nothing if the search does not finish on the last tables. Throws as they are filled.
  std::unique_ptr<ExactCosts> run() {
    double wanted = sizing::entries(problem_), part = sizing::kValuesPart;
    for (Choice choice = lay_out_for(wanted);; choice = choose(wanted, part)) {
      const Resolution& resolution = choice.resolution;
      std::unique_ptr<ExactCosts> costs;
      try {
        costs = fill(resolution, choice.is_short);
      } catch (const std::bad_alloc&) {  // The values were wider than expected.
        if (entries(resolution) <= entries(layout_->resolution(0))) throw;
        part = sizing::kRetreat * bytes(resolution) / double(free_bytes_);
        continue;
      }
      const bool is_last = choice.is_finest || choice.is_short;
      if (costs->prove(node_limit(choice), limits_)) return costs;
      if (is_last || Clock::now() >= limits_.deadline) return nullptr;
      wanted = sizing::kGrowth * std::max(wanted, entries(resolution));
    }
  }

 private:
  using Fill = TableFiller<V>;
  using Value = typename V::Value;
  using Resolution = Layout::Resolution;

  static constexpr double kEntriesPerNode =
      V::kWorstCase ? sizing::kEntriesPerWorstNode : sizing::kEntriesPerNode;

  struct Choice {
    Resolution resolution;
    bool is_finest, is_short;  // There is none finer, or none finer fits.
  };

  // The nodes that the search may visit. Coarse tables give way to the main search where that does
  // better than theirs once a floor is too low: for the worst case, and for longer words.
  std::uint64_t node_limit(const Choice& choice) const {
    const bool gives_way = V::kWorstCase || problem_.length > sizing::kMostPlacesThatStall;
    if (choice.is_finest || (choice.is_short && !gives_way)) return kEndless;
    return std::uint64_t(entries(choice.resolution) / kEntriesPerNode) +
           (choice.is_short ? sizing::kLastNodes : 0);
  }

  // The runs are best balanced for the depth of the blank board, which only a layout can tell.
  // So this guesses it, and lays out again if memory is too short for the guess.
  Choice lay_out_for(double wanted) {
    const int not_common = problem_.alphabet - V::kLaneLetters - sizing::kMostCommon;
    Alphabet::Parts parts{
        V::kLaneLetters, std::clamp(not_common, Layout::kMostDepth, Alphabet::kMostRare),
        std::max(1, sizing::kRunsAndPlaces - problem_.length) + sizing::more_runs(problem_)};
    Choice choice = lay_out(parts, wanted);
    if (!choice.is_short || choice.resolution.depths[0] >= parts.runs) return choice;
    const int added = std::min(sizing::kMoreRare, Alphabet::kMostRare - parts.rare_letters);
    parts.rare_letters += added, parts.runs = choice.resolution.depths[0] + added;
    choice = lay_out(parts, wanted);
    if (!choice.is_short || choice.resolution.depths[0] == parts.runs) return choice;
    parts.runs = choice.resolution.depths[0];
    return lay_out(parts, wanted);
  }

  Choice lay_out(Alphabet::Parts parts, double wanted) {
    layout_.reset();
    // On a thread of its own, which can be stopped. A growing list may take twice its size.
    limits_.share_out(1, [&](std::size_t, std::size_t, int) REPRIEVE_TARGET {
      layout_ = std::make_shared<Layout>(problem_, parts, limits_.bytes / 2, limits_.threads);
    });
    const std::size_t fixed = layout_->bytes() + layout_->blocks * sizeof(Block);
    if (fixed >= limits_.bytes) throw std::bad_alloc();
    free_bytes_ = limits_.bytes - fixed;

    // A typical block costs about half of what its board's words weigh.
    widths_.clear();
    for (std::uint32_t board = 0; board < layout_->boards.size(); ++board) {
      Cost weight = 0;
      for (const Candidate& candidate : layout_->boards.candidates(board))
        weight += weights_[candidate.word];
      widths_.push_back(V::kWorstCase ? 1 : width_of(std::min<Cost>(weight / 2, Value(~0u))));
    }
    return choose(wanted, sizing::kValuesPart);
  }

  // The finest resolution within so many entries and this part of the free bytes, or else the
  // coarsest.
  Choice choose(double most_entries, double part) const {
    constexpr int kSteps = 128;
    constexpr double kLeast = 1e-3, kStep = 1.25;  // From the coarsest resolution to the finest.
    Choice choice{layout_->resolution(0), true, false};
    for (int fits = 0, fails = kSteps; fits + 1 < fails;) {
      const int step = (fits + fails) / 2;
      Resolution resolution = layout_->resolution(kLeast * std::pow(kStep, step));
      const bool is_affordable = bytes(resolution) <= part * double(free_bytes_);
      if (is_affordable && entries(resolution) <= most_entries)
        fits = step, choice.resolution = std::move(resolution);
      else
        fails = step, choice.is_finest = false, choice.is_short = !is_affordable;
    }
    return choice;
  }

  std::unique_ptr<ExactCosts> fill(const Resolution& resolution, bool is_short) const {
    const std::size_t scratch = threads(resolution) * Fill::bytes_per_thread(resolution);
    if (scratch >= free_bytes_) throw std::bad_alloc();
    // Values are at most twice as wide as expected, and the cache takes no more than they do.
    const std::size_t fixed = limits_.bytes - free_bytes_;
    limits_.make_room(fixed + std::size_t(std::min(4 * bytes(resolution), double(free_bytes_))));
    Floors floors(*layout_, rules_, scale_, free_bytes_ - scratch);
    const std::size_t used =
        Fill(floors, free_bytes_ - scratch, resolution, weights_, threads(resolution), limits_)
            .run();
    const std::size_t cache_bytes =
        used / (is_short ? 1 : sizing::kValuesPerCacheByte) + sizing::kLeastCacheBytes;
    return std::make_unique<ExactCosts>(layout_, std::move(floors), fixed + used,
                                        std::min(cache_bytes, free_bytes_ - used), problem_, rules_,
                                        limits_);
  }

  static double entries(const Resolution& resolution) {
    return V::kLanes * std::accumulate(resolution.vectors.begin(), resolution.vectors.end(), 0.0);
  }

  double bytes(const Resolution& resolution) const {
    return V::kLanes * std::inner_product(resolution.vectors.begin(), resolution.vectors.end(),
                                          widths_.begin(), 0.0) +
           double(threads(resolution) * Fill::bytes_per_thread(resolution));
  }

  int threads(const Resolution& resolution) const {
    return int(std::clamp<std::size_t>(free_bytes_ / 8 / Fill::bytes_per_thread(resolution), 1,
                                       limits_.threads.size()));
  }

  const Problem& problem_;
  const Rules& rules_;
  const DenseLimits& limits_;
  const Cost scale_;
  std::vector<Value> weights_;
  std::shared_ptr<const Layout> layout_;
  std::vector<std::uint8_t> widths_;  // By board: the bytes that a value is expected to take.
  std::size_t free_bytes_ = 0;        // The bytes for values, scratch space and the cache.
};

}  // namespace misses
REPRIEVE_TARGET_END
