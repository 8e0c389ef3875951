// A search for each thread, and how they are set to one piece of work.
#pragma once

#include "search.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
class ParallelSearch {
 public:
  struct Terms {
    std::size_t words;  // Of the position in hand.
    Clock::time_point deadline;
    bool table_may_grow;
    const std::function<void()>& poll;
    const std::function<void(std::size_t)>& before_growth;  // As in a Query.
  };

  ParallelSearch(SharedState<Traits>& shared, std::size_t memory)
      : shared_(shared), memory_(memory) {
    add_searches(1);
  }

  Search<Traits>& first() { return *searches_[0]; }

  std::uint64_t nodes() const {
    std::uint64_t total = shared_.dense_nodes;
    for (const auto& search : searches_) total += search->nodes();
    return total;
  }

  void release_arenas() {
    for (const auto& search : searches_) search->splitter.arena.release();
  }

  // Runs `work` on every thread. Returns what the first to finish got, if any did in time.
  template <class Value>
  std::optional<Value> race(const Terms& terms, const std::function<Value(Search<Traits>&)>& work) {
    std::optional<Value> value;
    std::atomic<bool> is_taken{false};
    run_until_one_ends(terms, [&](Search<Traits>& search) {
      Value own = work(search);
      if (!is_taken.exchange(true)) value = std::move(own);
    });
    return value;
  }

 private:
  // When the table has to grow the work starts again, and finds its earlier results there.
  void run_until_one_ends(const Terms& terms, const std::function<void(Search<Traits>&)>& work) {
    shared_.table_may_grow = terms.table_may_grow;
    std::atomic<bool> finished{false};
    const auto run = [&](int thread) {
      const Arena::Scope scope(searches_[thread]->splitter.arena);
      work(*searches_[thread]);
      finished = true;
      shared_.threads.stop();
    };
    // Dense tables may do long work between steps, which only another thread can stop.
    const bool is_short = terms.words <= tuning::kWordsAlone && !shared_.dense;
    for (bool alone = is_short; !finished && Clock::now() < terms.deadline; alone = false) {
      if (terms.table_may_grow && shared_.table.should_grow()) {
        // The old table, and beside it one that is up to four times as large.
        terms.before_growth(std::min(memory_, 5 * shared_.table.bytes()));
        shared_.table.grow(shared_.threads, terms.deadline, terms.poll);
      }
      if (alone) {
        shared_.threads.run_alone(run, tuning::kStepsAlone, terms.poll);
      } else {
        add_searches(shared_.threads.size());
        shared_.threads.run(run, terms.deadline, terms.poll);
      }
    }
  }

  void add_searches(std::size_t threads) {
    while (searches_.size() < threads)
      searches_.push_back(std::make_unique<Search<Traits>>(shared_));
  }

  SharedState<Traits>& shared_;
  const std::size_t memory_;
  std::vector<std::unique_ptr<Search<Traits>>> searches_;  // One for each thread used so far.
};

REPRIEVE_TARGET_END
