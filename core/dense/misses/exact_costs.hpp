// The floors with the search that makes them exact: what the main search reads costs from.
#pragma once

#include <memory>

#include "total_search.hpp"
#include "worst_search.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

class ExactCosts final : public DenseTables {
 public:
  ExactCosts(std::shared_ptr<const Layout> layout, Floors floors, std::size_t table_bytes,
             std::size_t cache_bytes, const Problem& problem, const Rules& rules,
             const DenseLimits& limits)
      : layout_(std::move(layout)),
        floors_(std::move(floors)),
        bytes_(table_bytes + cache_bytes),
        cache_(cache_bytes,
               (std::uint64_t{layout_->boards.size()} << problem.alphabet) *
                   (rules.count_misses ? 1 : WorstSearch::kLivesInKey),
               problem.weight() * problem.alphabet),
        weights_(problem.weights),
        rules_(rules),
        context_{floors_, cache_, weights_, rules_, limits.threads, limits.nodes} {}

  // Solves the blank board on all threads. Returns whether that took no more than the time
  // allowed and `most_nodes`.
  bool prove(std::uint64_t most_nodes, const DenseLimits& limits) {
    Context context = context_;
    context.most_nodes = limits.nodes + most_nodes;
    std::atomic<bool> is_proved{false};
    const auto work = [&](int) REPRIEVE_TARGET {
      if (rules_.count_misses)
        TotalSearch(context).cost(0, 0);
      else
        for (int lives = 1; WorstSearch(context).loses(0, 0, lives);) ++lives;
      is_proved = true;
      limits.threads.stop();
    };
    limits.threads.run(work, limits.deadline, limits.poll);
    return is_proved;
  }

  // A position off the lines of the proof may take a search, which ends if the threads are stopped.
  std::optional<std::int64_t> cost(std::uint32_t first, std::uint64_t open,
                                   int lives) const override {
    const auto [board, missed] = find(first, open);
    if (rules_.count_misses) return TotalSearch(context_).cost(board, missed);
    return WorstSearch(context_).loses(board, missed, lives);
  }

  // To refute a letter is far less work than to solve its groups.
  std::optional<bool> is_best(std::uint32_t first, std::uint64_t open, int,
                              int letter) const override {
    if (!rules_.count_misses) return std::nullopt;
    const auto [board, missed] = find(first, open);
    return TotalSearch(context_).is_best(board, missed, layout_->alphabet.number[letter]);
  }

  std::size_t bytes() const override { return bytes_; }

 private:
  // The board of a position, and misses that leave its words.
  std::pair<std::uint32_t, Letters> find(std::uint32_t first, std::uint64_t open) const {
    Letters closed = ~Letters{0};
    for (int letter : Members(open)) closed ^= bit<Letters>(layout_->alphabet.number[letter]);
    const Letters held = layout_->boards.letters_of(first);
    const std::uint32_t board = layout_->boards.find(first, closed & held);
    return {board, needed_misses(board, closed & ~held)};
  }

  // The same words with few rare letters missed, since a run that is partly missed has a poor
  // floor.
  Letters needed_misses(std::uint32_t board, Letters missed) const {
    Letters needed = missed & ~layout_->alphabet.rare;
    const Span<Candidate> candidates = layout_->boards.candidates(board);
    for (const Candidate& candidate : candidates)
      if (const Letters held = candidate.hidden & missed; !(held & (held - 1))) needed |= held;
    for (const Candidate& candidate : candidates)
      if (const Letters held = candidate.hidden & missed; !(held & needed)) needed |= held & -held;
    return needed;
  }

  const std::shared_ptr<const Layout> layout_;
  const Floors floors_;
  const std::size_t bytes_;
  BoundCache cache_;
  const std::vector<Cost> weights_;
  const Rules rules_;
  const Context context_;
};

}  // namespace misses
REPRIEVE_TARGET_END
