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

template <class Width>
class Planner {
 public:
  using Letters = typename Width::Letters;
  using Cost = typename Width::Cost;
  using List = typename Search<Width>::List;
  using At = Position<Width, List>;
  using Set = Group<Width, List>;

  explicit Planner(Search<Width>& search) : search_(search) {}

  Plan plan(Policy policy, int first, int lives) {
    const Arena::Scope scope(search_.arena);
    Plan plan;
    play(plan, policy, search_.lists.all_words(), 0, lives, 0, first);
    return plan;
  }

  // Improves the best known strategy of an appraised position without a proof: positions of up to
  // `solved_size` words are solved, and larger ones take the most promising of a few letters.
  // At the top each of those is polished before they are compared, since one that an unfinished
  // proof has worked on would otherwise look the best.
  void polish(At& at, int solved_size, bool is_top = false) {
    if (at.bounds.is_exact()) return;
    if (at.size <= solved_size) return search_.search(at, Width::kUnknown);
    typename Search<Width>::template TallyOf<List> tally(search_.lists, at);
    Choice<Cost> best = tally[0];
    Cost least = Width::kUnknown;
    for (int rank = 0; rank < std::min(tuning::kPolishLetters, tally.size()); ++rank)
      if (const Cost cost = polish_guess(at, tally[rank], is_top ? solved_size : 0); cost < least)
        least = cost, best = tally[rank];
    if (!is_top) least = polish_guess(at, best, solved_size);
    at.bounds.tighten({0, least, std::uint8_t(best.letter)});
    search_.remember(at, highest(at.size) + 2);
  }

 private:
  Cost polish_guess(const At& at, Choice<Cost> choice, int solved_size) {
    const Arena::Scope scope(search_.arena);
    const Split<Width, List> split = search_.split(at, choice, Price::kCharged);
    Cost cost = split.paid;
    for (At& next : split) {
      search_.appraise(next);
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
    search_.shared.crew.check();
    if (letter == kAnyLetter) letter = choose(policy, set, guessed, lives);
    plan.letters.push_back(std::uint8_t(letter));

    const Arena::Scope scope(search_.arena);
    Set* const groups = search_.arena.template take<Set>(set.size);
    int size = 0;
    const auto keep = [&](const Set& group) { groups[size++] = group; };
    search_.lists.split(set.words, set.size, letter, 0, 0, keep, keep);
    std::sort(groups, groups + size,
              [](const Set& one, const Set& other) { return one.first < other.first; });
    guessed |= bit<Letters>(letter);
    for (const Set* group = groups; group != groups + size; ++group) {
      const bool missed = !(group->all & bit<Letters>(letter));
      if (missed) plan.misses += group->weight;
      play(plan, policy, *group, guessed, lives - (missed && !search_.count_misses),
           misses + missed);
    }
  }

  int choose(Policy policy, const Set& set, Letters guessed, int lives) {
    if (const Letters sure = set.all & ~guessed) return lowest(sure);
    At at{set.words, Letters(set.some & ~set.all), set.first, set.size, lives, set.weight, {}};
    typename Search<Width>::template TallyOf<List> tally(search_.lists, at);
    if (policy == Policy::kGreedy || at.size <= search_.safe_size(lives)) return tally[0].letter;
    search_.appraise(at);
    if (policy == Policy::kBestKnown && at.bounds.letter != kNoLetter) return at.bounds.letter;

    search_.search(at, Width::kUnknown);
    const Cost cost = at.bounds.high;
    for (int rank = 0; rank + 1 < tally.size(); ++rank)
      if (tally[rank].letter == at.bounds.letter ||
          search_.guess(at, tally[rank], cost + 1) <= cost)
        return tally[rank].letter;
    return tally[tally.size() - 1].letter;
  }

  Search<Width>& search_;
};

REPRIEVE_TARGET_END
