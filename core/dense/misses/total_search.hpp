// Closes the gap between the floors and the fewest misses in all, for one thread.
//
// To find a cost "up to `limit`" is to find it if it is less, or else a lower bound that is not.
#pragma once

#include "gap_search.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

class TotalSearch : public GapSearch {
 public:
  using GapSearch::GapSearch;

  Cost cost(std::uint32_t board, Letters missed) {
    Position at = locate(board, missed);
    if (!at.is_exact) identify(at), search(at, kEndless);
    return at.low;
  }

  bool is_best(std::uint32_t board, Letters missed, int letter) {
    Position at = locate(board, missed);
    identify(at);
    search(at, kEndless);
    return guess(at, weigh_letters(at), letter, at.low + 1) <= at.low;
  }

 private:
  // The groups of a guess whose costs are not known yet: the top of the stack, from `first`.
  struct Split {
    std::size_t first;
    Cost low;  // Of the whole guess.
  };

  void recall(Position& at) const {
    if (at.is_exact) return;
    const BoundCache::Entry known = read(key_of(at));
    at.low = std::max(at.low, known.low);
    at.is_exact = known.is_exact;
  }

  // The recursion, which comes back here through `guess` and `raise`.
  // Given: an identified position. Then: either it is exact, or low >= limit.
  void search(Position& at, Cost limit) {
    recall(at);
    if (at.is_exact || at.low >= limit) return;
    const std::uint64_t begun = begin(key_of(at), is_shared(at));
    const LetterWeights letters = weigh_letters(at);
    at.low = std::max(at.low, miss_line_bound(letters, 0));

    // The commonest letter comes first, not the one with the least floor: that is mostly a rare
    // letter whose floor is poor.
    Cost least = kEndless;  // The least that any letter so far might cost; exact if below `limit`.
    for (int rank = 0; rank < letters.size && least > at.low; ++rank) {
      const int letter = letters.order[rank];
      if (!(letters.useful >> letter & 1)) continue;
      const Cost bar = std::min(least, limit), line = miss_line_bound(letters, rank);
      least = std::min(least, line < bar ? guess(at, letters, letter, bar) : line);
      if (line >= bar) break;  // It holds for the rarer letters too.
      if (!is_shared(at)) continue;
      recall(at);  // Another thread may have got there first.
      if (at.is_exact || at.low >= limit) return finish(key_of(at), {at.low, at.is_exact}, begun);
    }
    REPRIEVE_ASSERT(least >= at.low || least >= limit);
    at.low = std::max(at.low, least), at.is_exact = least < limit;
    finish(key_of(at), {at.low, at.is_exact}, begun);
  }

  // The misses of the words that no series of the commonest letters can reach, after a guess of the
  // letter of rank `opening`.
  Cost miss_line_bound(const LetterWeights& letters, int opening) const {
    if (!context_.rules.uses(kMissLine)) return 0;
    Cost misses = 0, left = letters.weight - letters.held[letters.order[opening]];
    for (int rank = 0; left > 0; ++rank) {
      rank += rank == opening;
      misses += left;
      left -= letters.held[letters.order[rank]];
    }
    return misses;
  }

  // The cost of a guess up to `bar`.
  Cost guess(const Position& at, const LetterWeights& letters, int letter, Cost bar) {
    Split split{groups_.size(), letters.weight - letters.held[letter]};
    const auto add = [&](const Position& next) REPRIEVE_TARGET {
      split.low += next.low;
      if (!next.is_exact) groups_.push_back(next);
    };
    for (const Answer& answer : boards_.answers(at.board, bit<Letters>(letter)))
      add(locate(answer.board, at.missed));
    add(locate(at.board, at.missed | bit<Letters>(letter)));

    if (split.low < bar) {
      recall(split);
      if (bar < kEndless && context_.rules.uses(kSharedLimit)) raise(split, bar, true);
      raise(split, bar, false);
    }
    groups_.resize(split.first);
    return split.low;
  }

  void recall(Split& split) {
    for (std::size_t index = split.first; index < groups_.size(); ++index) {
      identify(groups_[index]);
      context_.cache.prefetch(key_of(groups_[index]));
    }
    for (std::size_t index = split.first; index < groups_.size(); ++index) {
      split.low -= groups_[index].low;
      recall(groups_[index]);
      split.low += groups_[index].low;
    }
  }

  // Asks each group for all that the guess lacks of `bar`, or for a share of it by its floor.
  // Groups that other threads are busy with come last.
  void raise(Split& split, Cost bar, bool in_shares) {
    constexpr double kShare = 1.15;  // More than is fair, as some will fall short.
    const std::size_t end = groups_.size();
    double claims = 0;
    for (std::size_t index = split.first; index < end; ++index)
      if (!groups_[index].is_exact) claims += double(groups_[index].low + 1);
    for (std::size_t index = split.first, put_off = end; index < end && split.low < bar;) {
      Position next = groups_[index];  // A copy, as the stack may move.
      if (next.is_exact) {
        ++index;
      } else if (index + 1 < put_off && is_shared(next) && read(key_of(next)).is_busy) {
        std::swap(groups_[index], groups_[--put_off]);
      } else {
        const Cost low = next.low, lack = bar - split.low;
        const double part = in_shares ? kShare * double(low + 1) / std::max(claims, 1.0) : 1;
        search(next, low + (part < 1 ? 1 + Cost(part * double(lack)) : lack));
        claims -= double(low + 1);
        split.low += next.low - low;
        groups_[index++] = next;
      }
    }
  }

  std::vector<Position> groups_;  // A stack: those of every guess on the way here.
};

}  // namespace misses
REPRIEVE_TARGET_END
