// Turns what the search knows into a strategy, and adds up what that strategy costs.
#pragma once

#include "search.hpp"

REPRIEVE_TARGET_BEGIN

enum class Policy {
  kGreedy,     // The commonest letter.
  kBestKnown,  // The letter of the best upper bound, with no search.
  kOptimal,    // The commonest of the optimal letters: the same whatever the table holds.
};

struct Plan {
  std::vector<std::uint8_t> letters;  // As Result::strategy.
  std::int64_t lost = 0, misses = 0, most_misses = 0;
};

template <class Traits>
class Planner {
 public:
  using Letters = typename Traits::Letters;
  using Cost = typename Traits::Cost;
  using At = typename Splitter<Traits>::Listed;
  using Set = typename WordLists<Traits>::Set;

  explicit Planner(Search<Traits>& search) : search_(search), splitter_(search.splitter) {}

  Plan plan(Policy policy, const Set& set, Letters revealed, int first, int lives) {
    Plan plan;
    play(plan, policy, set, revealed, lives, 0, first);
    return plan;
  }

  // The letter that the optimal plan would start with.
  int first_letter(const Set& set, Letters revealed, int lives) {
    return choose(Policy::kOptimal, set, revealed, lives);
  }

  // Improves the best known strategy of an appraised position without a proof: positions of up to
  // `solved_size` words are solved, and larger ones take the most promising of a few letters.
  // At the top each of those is polished before they are compared, since one that an unfinished
  // proof has worked on would otherwise look the best.
  void polish(At& at, int solved_size, bool is_top = false) {
    if (at.bounds.is_exact()) return;
    if (at.size <= solved_size) return search_.search(at, Traits::kUnknown);
    auto moves = splitter_.order_moves(at);
    Move<Cost> best = moves[0];
    Cost least = Traits::kUnknown;
    for (int rank = 0; rank < std::min(tuning::kPolishLetters, moves.size()); ++rank)
      if (const Cost cost = polish_guess(at, moves[rank], is_top ? solved_size : 0); cost < least)
        least = cost, best = moves[rank];
    if (!is_top) least = polish_guess(at, best, solved_size);
    at.bounds.tighten({0, least, std::uint8_t(best.letter)}, search_.rules.proves);
    search_.memo.remember(at, highest(at.size) + 2);
  }

 private:
  Cost polish_guess(const At& at, Move<Cost> move, int solved_size) {
    const Arena::Scope scope(splitter_.arena);
    const Split<At> split = splitter_.split(at, move, Price::kCharged);
    Cost cost = split.paid;
    for (At& next : split) {
      search_.appraiser.appraise(next);
      if (solved_size > 0) polish(next, solved_size);
      cost += next.bounds.high;
    }
    return cost;
  }

  void play(Plan& plan, Policy policy, const Set& set, Letters guessed, int lives, int misses,
            int letter = kAnyLetter) {
    plan.most_misses = std::max<std::int64_t>(plan.most_misses, misses);
    if (lives == 0) plan.lost += set.weight;
    if (lives == 0 || (set.size == 1 && letter == kAnyLetter)) return;
    search_.threads.check();
    if (letter == kAnyLetter) letter = choose(policy, set, guessed, lives);
    plan.letters.push_back(std::uint8_t(letter));

    const Arena::Scope scope(splitter_.arena);
    Set* const groups = splitter_.arena.template take<Set>(set.size);
    int size = 0;
    const auto keep = [&](const Set& group) { groups[size++] = group; };
    splitter_.lists.split(set.words, set.size, letter, 0, 0, keep, keep);
    std::sort(groups, groups + size,
              [](const Set& one, const Set& other) { return one.first < other.first; });
    guessed |= bit<Letters>(letter);
    for (const Set* group = groups; group != groups + size; ++group) {
      const bool missed = !(group->all & bit<Letters>(letter));
      if (missed) plan.misses += group->weight;
      play(plan, policy, *group, guessed, lives - (missed && !search_.rules.count_misses),
           misses + missed);
    }
  }

  int choose(Policy policy, const Set& set, Letters guessed, int lives) {
    if (const Letters sure = set.all & ~guessed) return lowest(sure);
    At at = set.position(set.some, lives);
    auto moves = splitter_.order_moves(at);
    if (policy == Policy::kGreedy || at.size <= splitter_.safe_size(lives)) return moves[0].letter;
    search_.appraiser.appraise(at);
    if (policy == Policy::kBestKnown && at.bounds.letter != kNoLetter) return at.bounds.letter;

    search_.search(at, Traits::kUnknown);
    const Cost cost = at.bounds.high;
    for (int rank = 0; rank + 1 < moves.size(); ++rank) {
      const Move<Cost> move = moves[rank];
      if (move.letter == at.bounds.letter) return move.letter;
      const std::optional<bool> known = search_.memo.is_best(at, move.letter);
      if (known ? *known : search_.guess(at, move, cost + 1) <= cost) return move.letter;
    }
    return moves[moves.size() - 1].letter;
  }

  Search<Traits>& search_;
  Splitter<Traits>& splitter_;
};

REPRIEVE_TARGET_END
