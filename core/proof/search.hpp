// Branch and bound that uses only the rules which a certificate can state, and only as it can
// state them: no bound is kept for a position unless it follows from that position's own words.
#pragma once

#include <cmath>
#include <functional>

#include "position_map.hpp"

namespace reprieve::proof {

class Search {
 public:
  // `poll` gets the steps so far, every few milliseconds. It may throw.
  Search(Positions& positions, std::size_t memory, std::function<void(std::uint64_t)> poll)
      : positions_(positions), bounds_(memory), poll_(std::move(poll)) {}

  // Sets first bounds. The upper one may stay unknown if the lower one reaches `limit`.
  void appraise(Position& at, Cost limit) {
    if (is_small(at)) {
      at.low = solve_small(at, limit);
      at.high = at.low < limit ? at.low : kUnknown;
    } else if (const PositionMap::Entry* entry = bounds_.find(at)) {
      at.low = entry->low, at.high = entry->other;
    } else {
      estimate(at, limit);
    }
  }

  // Returns what was paid plus the lower bounds, and stops once that reaches `limit`.
  Cost appraise(const Split& split, Cost limit) {
    Cost sum = split.paid;
    for (Position& at : split) {
      if (sum >= limit) break;
      appraise(at, limit - sum);
      sum += at.low;
    }
    return sum;
  }

  // Tightens the bounds of an appraised position until they meet, or the lower one is at `limit`.
  void raise(Position& at, Cost limit) {
    Cost bar = std::min(limit, at.high);
    if (at.low >= bar) return;
    Ranking ranking;
    rank(at, ranking);
    if (seeks_one_loss(at, bar))
      at.low = losing_letter(at, ranking) != kAnyLetter;
    else if (!at.sure)
      at.low = std::max(at.low, free_guess(at, ranking.letter(0), bar));
    Position poorer{};
    Cost least = kUnknown;
    Letters tried = 0;
    for (int rank = 0; rank < ranking.size() && at.low < bar; ++rank) {
      Cost floor = floor_of(at, ranking, rank);
      if (floor < bar && rank > 0)
        floor = std::max(floor, one_life_less(at, poorer, ranking.held(rank), bar));
      if (floor >= bar) {  // The floors only rise as the letters get rarer.
        least = std::min(least, floor);
        break;
      }
      const int letter = ranking.letter(rank);
      if (positions_.is_dominated(at, letter, tried)) continue;
      tried |= bit<Letters>(letter);
      const Arena::Scope scope(positions_.arena);
      const Split split = positions_.split(at, letter, Price::kCharged);
      Cost cost = cost_of(split, bar, floor);
      if (cost < bar) bar = at.high = cost = settle(split);
      least = std::min(least, cost);
    }
    if (at.low < bar) at.low = least;
    bounds_.keep(at, at.low, at.high);
  }

  // A lower bound on a new split, which is below `limit` only if its cost is too. The miss
  // counts for at least `floor`, which often spares the large miss group any look.
  Cost cost_of(const Split& split, Cost limit, Cost floor = 0) {
    floor = split.starts_with_miss ? std::max(floor, split.paid) : split.paid;
    const Cost hits = appraise(split.hits(), limit - floor);
    if (hits + floor >= limit) return hits + floor;
    if (split.starts_with_miss) {
      Position& miss = split.groups[0];
      appraise(miss, limit - hits - split.paid);
      if (const Cost low = hits + split.paid + miss.low; low >= limit) return low;
    }
    return share_out(split, limit, floor - split.paid);
  }

  // What the miss costs if the letter of this rank is a best guess: by the line of misses, and
  // for misses also by waiting.
  Cost floor_of(const Position& at, Ranking& ranking, int rank) const {
    const Cost held = ranking.held(rank), missed = at.weight - held;
    Cost left = missed, line = 0;
    if (!positions_.counts_misses) {
      for (int other = 0, lives = at.lives; lives > 1 && left > 0; ++other)
        if (other != rank) left -= ranking.held(other), --lives;
      return std::max<Cost>(left, 0);
    }
    for (int other = 0; left > 0 && other < ranking.size(); ++other)
      if (other != rank) line += left, left -= ranking.held(other);
    const Cost terms = missed >= kMaxLetters * held ? kMaxLetters : missed / held + 1;
    return std::max(line, terms * missed - terms * (terms - 1) / 2 * held);
  }

  // The floor from `poorer`: the same words with one life less, which has no lives until needed.
  Cost one_life_less(const Position& at, Position& poorer, Cost held, Cost limit) {
    if (at.lives == 1 || seeks_one_loss(at, limit) || double(held) > kOneLifeLess * double(limit))
      return 0;
    if (!poorer.lives) {
      poorer = at;
      --poorer.lives, poorer.low = 0, poorer.high = kUnknown;
      appraise(poorer, kUnknown);
    }
    if (poorer.high > held) raise(poorer, limit + held);
    return poorer.low - held;
  }

  // One word lost among many lives is best shown in a small family of words, which hits lead to.
  bool seeks_one_loss(const Position& at, Cost limit) const {
    return limit == 1 && at.lives >= kManyLives;
  }

  // A letter with a hit group whose first bounds show a loss, or else kAnyLetter.
  int losing_letter(const Position& at, Ranking& ranking) {
    for (int rank = 0; rank < ranking.size(); ++rank) {
      const Arena::Scope scope(positions_.arena);
      const int letter = ranking.letter(rank);
      if (appraise(positions_.split(at, letter, Price::kFree).hits(), 1)) return letter;
    }
    return kAnyLetter;
  }

  // Looks for a loss on the boards that hits lead to, and searches only those of up to `most`
  // words. It takes letters in ascending order, to come to each board once.
  bool finds_loss(const Split& split, int most, int from_letter = 0) {
    for (Position& at : split) {
      appraise(at, 1);
      if (at.low) return true;
      if (!at.high) continue;
      for (int letter : Members(at.splitting)) {
        if (letter < from_letter) continue;
        const Arena::Scope scope(positions_.arena);
        if (!finds_loss(positions_.split(at, letter, Price::kFree).hits(), most, letter + 1))
          continue;
        bounds_.keep(at, at.low = 1, at.high);
        return true;
      }
      if (at.size <= most) raise(at, 1);
      if (at.low) return true;
    }
    return false;
  }

  // Such a position is solved on the spot, by its letters alone, and not kept.
  bool is_small(const Position& at) const {
    return at.size <= (at.lives == 1 && !positions_.counts_misses ? kSmallLastLife : kSmallSet);
  }

  // All work passes through here, so here it is counted.
  void rank(const Position& at, Ranking& ranking) {
    ++steps_;
    if ((words_since_poll_ += at.size) > kWordsToPoll) words_since_poll_ = 0, poll_(steps_);
    positions_.rank(at, ranking);
  }

 private:
  static constexpr int kWordsToPoll = 1 << 18;
  // These change only the speed, and the size of a certificate. search/tuning.hpp explains most.
  static constexpr int kSmallSet = 6, kSmallLastLife = 8, kManyLives = 4;
  static constexpr double kFreeGuess = 0.25, kFreeMissGroup = 0.03, kOneLifeLess = 4, kShare = 2.5;

  // Greedy play gives the upper bound, and its groups that have lost no life a lower one.
  void estimate(Position& at, Cost limit) {
    Ranking ranking;
    rank(at, ranking);
    at.low = floor_of(at, ranking, 0);
    if (at.low >= limit) return;
    const Arena::Scope scope(positions_.arena);
    const Split split = positions_.split(at, ranking.letter(0), Price::kCharged);
    Cost low = 0;
    at.high = split.paid;
    for (Position& group : split) {
      appraise(group, kUnknown);
      low += group.lives == at.lives ? group.low : 0;
      at.high += group.high;
    }
    at.low = std::max(at.low, low);
    bounds_.keep(at, at.low, at.high);
  }

  // The cost if it is below `limit`, or else a lower bound that reaches it.
  Cost solve_small(const Position& at, Cost limit) {
    if (at.size == 2) {
      if (at.sure) return 0;
      return std::min(positions_.weight_of(at.words[0]), positions_.weight_of(at.words[1]));
    }
    Ranking ranking;
    rank(at, ranking);
    Cost best = kUnknown;
    Letters tried = 0;
    for (int rank = 0; rank < ranking.size(); ++rank) {
      const Cost bar = std::min(best, limit), floor = floor_of(at, ranking, rank);
      if (floor >= bar) return std::min(best, floor);
      const int letter = ranking.letter(rank);
      if (positions_.is_dominated(at, letter, tried)) continue;
      tried |= bit<Letters>(letter);
      const Arena::Scope scope(positions_.arena);
      best = std::min(best, appraise(positions_.split(at, letter, Price::kCharged), bar));
      if (best <= floor) break;
    }
    return best;
  }

  Cost free_guess(const Position& at, int letter, Cost limit) {
    if (positions_.counts_misses || double(limit) > kFreeGuess * double(at.weight)) return 0;
    const Arena::Scope scope(positions_.arena);
    const Split split = positions_.split(at, letter, Price::kFree);
    const Cost low = appraise(split, limit);
    if (low >= limit) return low;
    // Work on the hit groups serves the real guess too. Work on the miss group does not.
    if (split.starts_with_miss && double(limit) > kFreeMissGroup * double(at.weight)) {
      Cost hope = split.groups[0].low;
      for (const Position& group : split.hits()) hope += group.high;
      if (hope < limit) return low;
    }
    return share_out(split, limit, 0);
  }

  Cost settle(const Split& split) {
    Cost cost = split.paid;
    for (Position& group : split) raise(group, kUnknown), cost += group.high;
    return cost;
  }

  // Asks each appraised group for a share of what is missing, until the split's bounds are both on
  // one side of `limit`. The miss group counts for at least `floor`.
  Cost share_out(const Split& split, Cost limit, Cost floor) {
    const auto low_of = [&](const Position& at) {
      const bool is_miss = &at == split.groups && split.starts_with_miss;
      return std::min(at.high, std::max(at.low, is_miss ? floor : 0));
    };
    const auto gap_of = [&](const Position& at) { return at.high - low_of(at); };
    const Arena::Scope scope(positions_.arena);
    Position** const order = positions_.arena.take<Position*>(split.size);
    Position** end = order;
    Cost low = split.paid, high = split.paid;
    for (Position& at : split) {
      low += low_of(at), high += at.high;
      if (gap_of(at)) *end++ = &at;
    }
    // Those that yield most for least come first. Ties are broken, so that all builds write alike.
    const auto promise = [&](const Position* at) {
      return std::pair((positions_.counts_misses ? 1 : double(gap_of(*at))) / at->size, at);
    };
    std::sort(order, end, [&](auto* one, auto* other) { return promise(one) > promise(other); });

    while (low < limit && limit <= high) {
      Cost ahead = high - low;
      for (Position** next = order; next != end && low < limit && limit <= high; ++next) {
        Position& at = **next;
        const Cost from = low_of(at), gap = gap_of(at), missing = limit - low;
        if (!gap) continue;
        const double fair = std::ceil(kShare * double(missing) * double(gap) / double(ahead));
        const Cost most = std::min(missing, gap);
        ahead -= gap, high -= at.high;
        raise(at, from + (fair < double(most) ? Cost(fair) : most));
        low += low_of(at) - from, high += at.high;
      }
    }
    return low;
  }

  Positions& positions_;
  PositionMap bounds_;
  const std::function<void(std::uint64_t)> poll_;
  std::uint64_t steps_ = 0;
  int words_since_poll_ = 0;
};

}  // namespace reprieve::proof
