// In what order the tables are filled, and when each can be given back.
//
// Sets with few lives go first, in *passes*, because a common miss leads only one pass back: most
// tables are then needed for one more pass at most. A set is put forward if an earlier one needs
// it. Within a pass the sets with few open letters go first, since every guess closes one.
#pragma once

#include "graph.hpp"

namespace reprieve::wins {

class Schedule {
 public:
  Schedule(const Graph& graph, Budget& budget, const DenseLimits& limits)
      : stages_((graph.lives + 1) * kLevels) {
    budget.take(graph.sets.size() * (sizeof(Readers) + 2 * sizeof(SetId)));
    readers_ = PagedVector<Readers>(graph.sets.size());
    PagedVector<SetId> levels[kLevels];
    for (SetId id = 0; id < graph.sets.size(); ++id)
      levels[count(graph.sets[id].open)].push_back(id);
    for (int level = kLevels - 1; level > 0; --level) {
      const PagedVector<SetId>& ids = levels[level];
      limits.share_out(ids.size(), [&](std::size_t begin, std::size_t end, int) {
        for (std::size_t at = begin; at < end; ++at) {
          if (at + 8 < end) __builtin_prefetch(&graph.sets[ids[at + 8]]);
          if (at + 4 < end) __builtin_prefetch(graph.sets[ids[at + 4]].parts().first);
          mark_reads(graph.sets[ids[at]], ids[at]);
        }
      });
      for (SetId id : ids) stages_[stage(graph.sets[id], id)].push_back(id);
    }
  }

  const std::vector<std::vector<SetId>>& stages() const { return stages_; }

  // The stage after which the table of a set filled at `stage` can go. Far off, that is rounded up
  // to the end of a pass, so that few pages are part full.
  int last_stage(SetId id, int stage) const {
    const int last = std::max<int>(readers_[id].last_stage, stage);
    return last / kLevels > stage / kLevels + 1 ? (last / kLevels + 1) * kLevels - 1 : last;
  }

 private:
  static constexpr int kLevels = kLetters + 1;
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  struct Readers {
    std::atomic<std::uint16_t> last_stage{0};
    std::atomic<std::uint8_t> first_pass{kLetters};
  };

  int stage(const Set& set, SetId id) const {
    return std::min<int>(set.lives, readers_[id].first_pass) * kLevels + count(set.open);
  }

  void mark_reads(const Set& set, SetId id) {
    const auto own = std::uint16_t(stage(set, id));
    const auto pass = std::uint8_t(own / kLevels);
    for (const Part& part : set.parts()) {
      if (part.is_term()) continue;
      Readers& readers = readers_[part.value];
      auto last = readers.last_stage.load(kRelaxed);
      while (last < own && !readers.last_stage.compare_exchange_weak(last, own, kRelaxed)) continue;
      auto first = readers.first_pass.load(kRelaxed);
      while (first > pass && !readers.first_pass.compare_exchange_weak(first, pass, kRelaxed))
        continue;
    }
  }

  PagedVector<Readers> readers_;
  std::vector<std::vector<SetId>> stages_;
};

}  // namespace reprieve::wins
