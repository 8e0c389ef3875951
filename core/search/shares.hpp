// Shares a limit among the positions of a split, since a part of a cost is far cheaper to prove
// than the whole. This is arithmetic on bounds: it searches nothing, and knows of no threads.
#pragma once

#include <cmath>
#include <optional>

#include "sets/splitter.hpp"
#include "tuning.hpp"

REPRIEVE_TARGET_BEGIN

template <class At>
class Shares {
 public:
  using Cost = typename At::Cost;

  // A request to lift the lower bound of a position from `low` to `target`.
  struct Share {
    At* at;
    Cost low, high, target;
  };

  // The split must be appraised. This lives in the arena.
  REPRIEVE_INLINE Shares(const Split<At>& split, Cost limit, const Rules& rules, Arena& arena)
      : rules_(rules), limit_(limit), low_(split.paid), high_(split.paid) {
    for (const At& at : split) low_ += at.bounds.low, high_ += at.bounds.high;
    if (is_decided()) return;
    first_ = end_ = arena.take<At*>(split.size);
    for (At& at : split)
      if (!at.bounds.is_exact()) *end_++ = &at;
    // Those that yield most for least come first: what they give beyond their share spares others.
    std::sort(first_, end_, [by_size = rules.count_misses](const At* one, const At* other) {
      if (by_size) return one->size < other->size;
      const auto effort = [](const At* at, const At* beside) {
        return at->size * (at->lives > beside->lives ? tuning::kCostOfLife : 1);
      };
      return double(one->bounds.gap()) * effort(other, one) >
             double(other->bounds.gap()) * effort(one, other);
    });
  }

  Cost low() const { return low_; }
  int size() const { return int(end_ - first_); }
  bool is_decided() const { return low_ >= limit_ || high_ < limit_; }

  void start_round() {
    REPRIEVE_ASSERT(owed_ == 0);
    next_ = first_, ahead_ = high_ - low_;
  }

  // Asks the next position for part of what is missing, in proportion to the gap between its
  // bounds. The round is over once the shares that are still owed would reach the limit.
  REPRIEVE_INLINE std::optional<Share> deal() {
    while (next_ != end_ && (*next_)->bounds.is_exact()) ++next_;
    const Cost missing = limit_ - low_ - owed_;
    if (next_ == end_ || missing <= 0 || is_decided()) return std::nullopt;
    At* const at = *next_++;
    const Cost gap = at->bounds.gap();
    const double boost = rules_.count_misses ? tuning::kShareMisses : tuning::kShareWins;
    const double fair = std::ceil(boost * double(missing) * double(gap) / double(ahead_));
    Cost share = std::min(missing, gap);
    if (rules_.uses(kSharedLimit) && fair < double(share)) share = Cost(fair);
    REPRIEVE_ASSERT(share > 0);  // So every round gains something.
    ahead_ -= gap, owed_ += share;
    return Share{at, at->bounds.low, at->bounds.high, at->bounds.low + share};
  }

  // Takes in the new bounds of a position that has been searched to its target.
  REPRIEVE_INLINE void collect(const Share& share) {
    low_ += share.at->bounds.low - share.low;
    high_ += share.at->bounds.high - share.high;
    owed_ -= share.target - share.low;
  }

 private:
  const Rules& rules_;
  const Cost limit_;
  Cost low_, high_;  // Bounds on the cost of the whole split.
  Cost owed_ = 0;    // The shares dealt and not yet collected.
  Cost ahead_ = 0;   // The gaps of the positions that this round has yet to reach.
  At **first_ = nullptr, **next_ = nullptr, **end_ = nullptr;
};

REPRIEVE_TARGET_END
