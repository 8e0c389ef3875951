// What the threads know between them, and each thread's way to read it and add to it.
#pragma once

#include <memory>

#include "dense/tables.hpp"
#include "sets/word_table.hpp"
#include "transposition_table.hpp"

namespace reprieve {

constexpr int kClaimBits = 13;

template <class Traits>
struct SharedState {
  WordTable<Traits> word_table;
  TranspositionTable<Traits> table;
  ThreadGroup threads;
  Rules rules;
  bool table_may_grow = false;
  std::unique_ptr<DenseTables> dense{};
  alignas(64) std::atomic<std::uint64_t> dense_nodes{0};
  alignas(64) std::atomic<std::uint64_t> claims[1 << kClaimBits] = {};  // See Scheduler.
};

template <class Traits>
class Memo {
 public:
  explicit Memo(SharedState<Traits>& shared) : shared_(shared) {}

  REPRIEVE_INLINE void prefetch(Key<Traits> key) const { shared_.table.prefetch(key); }

  // Tightens the bounds by what is known, and returns whether anything was.
  template <class At>
  REPRIEVE_INLINE bool recall(At& at) const {
    if (shared_.dense)
      if (const auto cost = shared_.dense->cost(at.first, at.open, at.lives))
        return at.bounds.low = at.bounds.high = typename Traits::Cost(*cost), true;
    return shared_.table.probe(at.key(), at.bounds);
  }

  // Whether an optimal strategy opens with `letter`, if dense tables can tell.
  template <class At>
  std::optional<bool> is_best(const At& at, int letter) const {
    return shared_.dense ? shared_.dense->is_best(at.first, at.open, at.lives, letter)
                         : std::nullopt;
  }

  // `worth` is about the logarithm of the nodes that the bounds took, and at least 1.
  template <class At>
  REPRIEVE_INLINE void remember(const At& at, int worth) {
    constexpr int kBatch = 256;  // The count is shared, so it is not touched for every key.
    if (!shared_.rules.uses(kTable)) return;
    if (!shared_.table.store(at.key(), at.bounds, std::uint8_t(worth)) || ++added_ % kBatch) return;
    shared_.table.count_added(kBatch);
    if (shared_.table_may_grow && shared_.table.should_grow()) shared_.threads.stop();
  }

 private:
  SharedState<Traits>& shared_;
  std::size_t added_ = 0;
};

}  // namespace reprieve
