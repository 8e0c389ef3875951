// One graph with its tables, and the memory for them: the whole problem, or a piece of it.
#pragma once

#include "builder.hpp"
#include "known_costs.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

class Piece {
 public:
  // `bytes` is about what it will take.
  Piece(Tools& tools, int lives, std::size_t most_bytes, double bytes)
      : budget(most_bytes),
        graph{count(tools.layout.rare), lives, {}, {}, {}},
        tools_(tools),
        pool_(budget, page_bytes(bytes)) {}

  void build(const std::vector<Root>& starts, bool follows_hits = true) {
    Builder(tools_.words, tools_.uses_dominance, graph, pool_, tools_.limits)
        .build(starts, follows_hits);
  }

  Filled fill(const std::vector<Root>& starts, Filler::Keep keep) {
    build(starts);
    filler_.emplace(tools_, graph, pool_, keep).fill();
    return {graph, filler_->kept(), filler_->kept_lives(), true};
  }

  Budget budget;
  Graph graph;

 private:
  // Each thread has some dozens of pages part full at a time.
  std::size_t page_bytes(double bytes) const {
    constexpr double kPagesPerThread = 1000, kSmallest = 1 << 12, kLargest = 1 << 20;
    bytes /= kPagesPerThread * tools_.limits.threads.size();
    return bit<std::size_t>(highest(std::uint64_t(std::clamp(bytes, kSmallest, kLargest))));
  }

  Tools& tools_;
  PagePool pool_;
  std::optional<Filler> filler_;
};

}  // namespace wins
REPRIEVE_TARGET_END
