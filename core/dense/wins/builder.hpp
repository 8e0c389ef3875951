// Finds all the sets of the graph, in rounds: round r takes those that need r common misses.
#pragma once

#include <deque>

#include "expander.hpp"
#include "set_index.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

class Builder {
 public:
  Builder(const Words& words, bool uses_dominance, Graph& graph, PagePool& pool,
          const DenseLimits& limits)
      : words_(words),
        graph_(graph),
        pool_(pool),
        budget_(pool.budget()),
        limits_(limits),
        index_(budget_) {
    for (int thread = 0; thread < limits.threads.size(); ++thread)
      workers_.emplace_back(words, graph.rare_letters(), uses_dominance);
  }

  // A set is expanded once, in the first round that reaches it, so with the most lives that it can
  // have. Afterwards every part that is no term holds the number of an expanded set.
  // Without `follows_hits`, the parts of hits have no numbers, and only misses lead on.
  void build(const std::vector<Root>& starts, bool follows_hits = true) {
    follows_hits_ = follows_hits;
    graph_.starts.resize(starts.size());
    for (round_ = 0; round_ < graph_.lives; ++round_) {
      Queue queue = collect(&Worker::next_round);
      add_starts(starts, queue);
      for (; !queue.tasks.empty(); queue = collect(&Worker::this_round)) run(queue);
    }
    graph_.sets.resize(index_.size());
    for (Worker& worker : workers_) graph_.arenas.push_back(std::move(worker.arena));
  }

 private:
  static constexpr std::uint32_t kSharedSize = 200;  // Larger sets are tasks for any thread.

  struct Task {
    std::size_t start;
    std::uint32_t size;
    Letters open;
    bool is_taken;
  };

  struct Queue {
    PagedVector<Task> tasks;
    PagedVector<Word> list;

    void add(const Word* members, std::uint32_t size, Letters open, bool is_taken) {
      tasks.push_back({list.size(), size, open, is_taken});
      list.insert(list.end(), members, members + size);
    }
    std::size_t bytes() const { return tasks.size() * sizeof(Task) + list.size() * sizeof(Word); }
  };

  struct alignas(64) Worker {
    Worker(const Words& words, Rare rare, bool uses_dominance)
        : expander(words, rare, uses_dominance) {}

    Expander expander;
    Queue stack, this_round, next_round;
    PageArena arena;
  };

  // Each waits for its round, as a miss queues only a set that is new to the index.
  void add_starts(const std::vector<Root>& starts, Queue& queue) {
    for (std::size_t at = 0; at < starts.size(); ++at) {
      const auto& [members, open, lives] = starts[at];
      if (lives != graph_.lives - round_) continue;
      while (!index_.reserve(1)) index_.grow();
      SetId added = 0;
      graph_.starts[at] = index_.find(words_.name(members[0], open), added).id();
      index_.release(1 - added);
      if (added) queue.add(members.data(), std::uint32_t(members.size()), open, false);
    }
  }

  Queue collect(Queue Worker::* which) {
    Queue all;
    for (Worker& worker : workers_) {
      const Queue own = std::exchange(worker.*which, {});
      for (const Task& task : own.tasks)
        all.add(&own.list[task.start], task.size, task.open, task.is_taken);
    }
    return all;
  }

  void run(const Queue& queue) {
    if (is_full_.exchange(false)) index_.grow();
    budget_.take((index_.capacity() - graph_.sets.size()) * sizeof(Set) + 2 * queue.bytes());
    graph_.sets.resize(index_.capacity());
    limits_.share_out(queue.tasks.size(), [&](std::size_t begin, std::size_t end, int thread) {
      for (std::size_t task = begin; task < end; ++task)
        explore(workers_[thread], queue.tasks[task], &queue.list[queue.tasks[task].start]);
    });
    budget_.give_back(2 * queue.bytes());
  }

  // Expands a set, and then the small new sets that its hits lead to.
  void explore(Worker& worker, const Task& task, const Word* members) {
    SetId added = 0;
    if (!task.is_taken && !index_.find(words_.name(members[0], task.open), added).take()) return;
    expand(worker, members, task.size, task.open);
    for (Queue& stack = worker.stack; !stack.tasks.empty();) {
      const Task next = stack.tasks.back();
      stack.tasks.pop_back();
      Word own[kSharedSize];
      std::copy_n(&stack.list[next.start], next.size, own);
      stack.list.resize(next.start);
      expand(worker, own, next.size, next.open);
    }
  }

  void expand(Worker& worker, const Word* members, std::uint32_t size, Letters open) {
    limits_.threads.check();
    if (is_full_) return worker.this_round.add(members, size, open, true);
    Expander& expander = worker.expander;
    Set set = expander.expand(members, size, open, graph_.lives - round_);
    for (const Branch& branch : expander.branches)
      index_.prefetch(words_.name(expander.list[branch.start], branch.open));
    const auto branches = SetId(expander.branches.size());
    if (!index_.reserve(branches))
      return is_full_ = true, worker.this_round.add(members, size, open, true);

    SetId added = 0;
    for (const Branch& branch : expander.branches) {
      if (!follows_hits_ && expander.parts[branch.part].kind == Part::kHit) continue;
      const Word* const next = &expander.list[branch.start];
      const SetId before = added;
      SetIndex::Slot& slot = index_.find(words_.name(next[0], branch.open), added);
      Part& part = expander.parts[branch.part];
      part.value = slot.id();
      // A miss does not take its set, which some hit of this round may still reach.
      if (part.kind == Part::kMiss) {
        if (added != before) worker.next_round.add(next, branch.size, branch.open, false);
      } else if (slot.take()) {
        Queue& queue = branch.size > kSharedSize ? worker.this_round : worker.stack;
        queue.add(next, branch.size, branch.open, true);
      }
    }
    index_.release(branches - added);

    auto* const data = static_cast<Part*>(worker.arena.take(pool_, set.bytes()));
    Part* const end = std::uninitialized_copy(expander.parts.begin(), expander.parts.end(), data);
    std::uninitialized_copy_n(members, size, reinterpret_cast<Word*>(end));
    set.data = data;
    graph_.sets[index_.find(words_.name(members[0], open), added).id()] = set;
  }

  const Words& words_;
  Graph& graph_;
  PagePool& pool_;
  Budget& budget_;
  const DenseLimits& limits_;
  SetIndex index_;
  std::deque<Worker> workers_;
  int round_ = 0;
  bool follows_hits_ = true;
  std::atomic<bool> is_full_{false};  // Whether the index must grow before the work goes on.
};

}  // namespace wins
REPRIEVE_TARGET_END
