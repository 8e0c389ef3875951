// Spreads the threads over one search. Each runs all of it from the top, claims what it works on,
// and puts off what another has claimed. A lost or a false claim changes only the order of work.
#pragma once

#include "memo.hpp"
#include "shares.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits>
class Scheduler {
 public:
  // Holds a slot of SharedState::claims, if any, during its life.
  struct Claim {
    std::atomic<std::uint64_t>* const slot;
    REPRIEVE_INLINE ~Claim() {
      if (slot) slot->store(0, std::memory_order_relaxed);
    }
  };

  Scheduler(SharedState<Traits>& shared, Splitter<Traits>& splitter)
      : claims_(shared.claims), splitter_(splitter), has_company_(shared.threads.size() > 1) {}

  // Whether other threads may be at work on it. What fits a frame is over too soon for that.
  template <class At>
  REPRIEVE_INLINE bool is_shared(const At& at) const {
    return !splitter_.fits_frame(at) && has_company_;
  }

  template <class At>
  REPRIEVE_INLINE bool is_claimed(const At& at, int letter = kAnyLetter) const {
    if (!is_shared(at)) return false;
    const std::uint64_t task = task_of(at.key(), letter);
    return slot_of(task).load(std::memory_order_relaxed) == task;
  }

  template <class At>
  REPRIEVE_INLINE Claim claim(const At& at, int letter = kAnyLetter) {
    if (!is_shared(at)) return {nullptr};
    const std::uint64_t task = task_of(at.key(), letter);
    slot_of(task).store(task, std::memory_order_relaxed);
    return {&slot_of(task)};
  }

  // Deals a round of shares, and has `search(at, target)` prove each until the split is decided.
  template <class At, class Prover>
  REPRIEVE_INLINE void run_round(Shares<At>& shares, Prover search) {
    using Share = typename Shares<At>::Share;
    const auto prove = [&](const Share& share) REPRIEVE_TARGET {
      search(*share.at, share.target);
      shares.collect(share);
    };
    const Arena::Scope scope(splitter_.arena);
    Share* const put_off =
        At::kListed ? splitter_.arena.template take<Share>(shares.size()) : nullptr;
    int waiting = 0;
    for (shares.start_round(); const std::optional<Share> share = shares.deal();)
      if (is_claimed(*share->at))
        put_off[waiting++] = *share;
      else
        prove(*share);
    for (int index = 0; index < waiting && !shares.is_decided(); ++index) prove(put_off[index]);
  }

 private:
  // A number for the work on a position, or on one of its letters.
  static std::uint64_t task_of(Key<Traits> key, int letter) {
    return key.hash() + (letter + 1) * 0x9E3779B97F4A7C15;
  }

  auto& slot_of(std::uint64_t task) const { return claims_[task >> (64 - kClaimBits)]; }

  std::atomic<std::uint64_t>* const claims_;
  Splitter<Traits>& splitter_;
  const bool has_company_;
};

REPRIEVE_TARGET_END
