// Fills the tables stage by stage, and keeps their layers for many lives.
#pragma once

#include <deque>

#include "schedule.hpp"
#include "table_solver.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

// What all the graphs of one problem are filled with.
struct Tools {
  Tools(const Words& words, unsigned rules, int rare_count, int lives, Budget& budget,
        const DenseLimits& limits)
      : words(words),
        uses_dominance(rules & kDominance),
        limits(limits),
        layout((budget.take(Layout::most_bytes(rare_count, lives)), rare_count), lives) {
    for (int thread = 0; thread < limits.threads.size(); ++thread)
      spaces.emplace_back(words, layout, rules & kMissLine, budget);
  }

  const Words& words;
  const bool uses_dominance;
  const DenseLimits& limits;
  const Layout layout;
  std::deque<Workspace> spaces;  // By thread.
};

class Filler {
 public:
  // Which layers are kept: those that a plan needs of every set, or all those of the starts.
  enum class Keep { kManyLives, kStarts };

  Filler(Tools& tools, const Graph& graph, PagePool& pool, Keep keep)
      : graph_(graph),
        pool_(pool),
        limits_(tools.limits),
        kept_lives_(keep == Keep::kStarts ? 1 : std::min((graph.lives + 1) / 2, kMostKeptLives)),
        layout_(tools.layout),
        schedule_(graph, pool.budget(), limits_),
        is_kept_(graph.sets.size(), keep == Keep::kManyLives) {
    pool.budget().take(2 * graph.sets.size() * sizeof(Table));
    tables_.resize(graph.sets.size()), kept_.resize(graph.sets.size());
    for (SetId id : graph.starts) is_kept_[id] = true;
    for (Workspace& space : tools.spaces)
      workers_.push_back({space, std::vector<PageArena>(schedule_.stages().size()), {}});
  }

  // When a stage starts, `tables_` has the layers from one life up of every set that it reads.
  // At the end only `kept_` is left, with the layers from `kept_lives` up.
  void fill() {
    for (int stage = 0; stage < int(schedule_.stages().size()); ++stage) {
      const std::vector<SetId>& ids = schedule_.stages()[stage];
      limits_.share_out(ids.size(), [&](std::size_t begin, std::size_t end, int thread) {
        fill_batch(workers_[thread], &ids[begin], end - begin, stage);
      });
      for (Worker& worker : workers_) worker.until[stage].clear(pool_);
    }
  }

  // The search soon solves a position with fewer lives, and those are most of the entries.
  int kept_lives() const { return kept_lives_; }

  const PagedVector<Table>& kept() const { return kept_; }  // By set.

 private:
  static constexpr int kMostKeptLives = 4;
  static constexpr std::size_t kPrefetchedBytes = 256;

  struct alignas(64) Worker {
    Workspace& space;
    std::vector<PageArena> until;  // By the last stage that reads them.
    PageArena for_good;
  };

  void fill_batch(Worker& worker, const SetId* ids, std::size_t size, int stage) {
    for (std::size_t at = 0; at < size; ++at) {
      limits_.threads.check();
      if (at + 4 < size) prefetch(ids + at);
      const SetId id = ids[at];
      const Table table = with_solver(tables_.data(), worker.space, graph_.sets[id],
                                      [](auto&& solver) REPRIEVE_TARGET { return solver.solve(); });
      if (is_kept_[id] && table.end > kept_lives_)
        kept_[id] = copy(table, kept_lives_, worker.for_good);
      const bool is_there = is_kept_[id] && kept_lives_ == 1;
      tables_[id] =
          is_there ? kept_[id] : copy(table, 1, worker.until[schedule_.last_stage(id, stage)]);
    }
    limits_.nodes += size;
  }

  // Each of these reads needs the one before, so they are started for successive sets.
  REPRIEVE_INLINE void prefetch(const SetId* ids) const {
    __builtin_prefetch(&graph_.sets[ids[4]]);
    const Set& later = graph_.sets[ids[3]];
    for (std::size_t byte = 0; byte < later.bytes(); byte += 64)
      __builtin_prefetch(reinterpret_cast<const char*>(later.data) + byte);
    for (const Part& part : graph_.sets[ids[2]].parts())
      __builtin_prefetch(&tables_[part.is_term() ? 0 : part.value]);
    for (const Part& part : graph_.sets[ids[1]].parts()) {
      if (part.is_term()) continue;
      const Table& table = tables_[part.value];
      if (table.end == 0) continue;
      const std::size_t bytes = table.bytes_before(layout_.shape(table.own), table.end);
      for (std::size_t byte = 0; byte < std::min(bytes, kPrefetchedBytes) + kLanes; byte += 64)
        __builtin_prefetch(table.data + byte);
    }
  }

  // Leaves out the layers for fewer lives.
  Table copy(const Table& table, int lives, PageArena& arena) {
    if (lives >= table.end) return {};
    const Shape& shape = layout_.shape(table.own);
    Table rest = table.from(shape, lives);
    const std::size_t bytes = rest.bytes_before(shape, rest.end);
    void* const stored = std::memcpy(arena.take(pool_, bytes + kLanes), rest.data, bytes);
    rest.data = static_cast<const std::uint8_t*>(stored);
    return rest;
  }

  const Graph& graph_;
  PagePool& pool_;
  const DenseLimits& limits_;
  const int kept_lives_;
  const Layout& layout_;
  const Schedule schedule_;
  std::vector<bool> is_kept_;
  PagedVector<Table> tables_, kept_;  // By set.
  std::deque<Worker> workers_;
};

}  // namespace wins
REPRIEVE_TARGET_END
