// Copies out the costs that a plan asks for, so that the tables and the graph can go.
#pragma once

#include <unordered_set>

#include "filler.hpp"
#include "sets/move_order.hpp"
#include "sets/position.hpp"
#include "sets/traits.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

// Each cost in it is exact. The search solves any position that it lacks.
struct KnownCosts final : DenseTables {
  using Name = Key<Wide>;

  explicit KnownCosts(int fewest_lives) : fewest_lives(fewest_lives) {}

  std::optional<std::int64_t> cost(std::uint32_t first, std::uint64_t open,
                                   int lives) const override {
    if (lives < fewest_lives) return std::nullopt;
    const auto known = costs.find(Name::of(first, open, lives));
    if (known == costs.end()) return std::nullopt;
    return known->second;
  }

  const int fewest_lives;
  std::unordered_map<Name, Weight, Name::Hash> costs;
};

// Follows the planner: it tries letters commonest first, and plays the first that is optimal.
class CostCopier {
 public:
  CostCopier(const Words& words, const Graph& graph, const Filler& filler,
             const ThreadGroup& threads)
      : words_(words), graph_(graph), filler_(filler), threads_(threads) {}

  decltype(KnownCosts::costs) costs;

  // Follows the play after this first letter, or after the optimal one for kAnyLetter.
  void open_with(SetId start, int letter) {
    const Position at = narrowed({start, 0, graph_.lives, words_.all()}, start, 0, graph_.lives);
    visit(at, letter == kAnyLetter);
    if (letter == kAnyLetter) return;
    if (at.lives > filler_.kept_lives())
      guess(at, letter, true);
    else
      visit_hits(at, letter, false);
  }

 private:
  // The words of a set that hold none of the rare letters `missed`.
  struct Position {
    SetId id;
    Letters missed;
    int lives;
    WordList list;
  };

  Position narrowed(const Position& at, SetId id, Letters missed, int lives) const {
    const Set& set = graph_.sets[id];
    const Word first = *set.words().first;
    const Letters closed = ~set.open | missed, shown = words_.letters(first) & ~set.open;
    Position next{id, missed, lives, {}};
    for (Word word : at.list)
      if ((words_.letters(word) & closed) == shown && words_.agree(word, first, shown))
        next.list.push_back(word);
    return next;
  }

  // Copies the cost of a position, and if `follows` those of the play from there.
  void visit(const Position& at, bool follows) {
    if (int(at.list.size()) <= at.lives) return;
    threads_.check();
    const Set& set = graph_.sets[at.id];
    Letters some = 0, all = ~Letters{0};
    for (Word word : at.list) some |= words_.letters(word), all &= words_.letters(word);
    // If some open letter is sure, so is one of the guesses, which dominates it.
    if (all & set.guesses) return visit_hits(at, lowest(all & set.guesses), follows);

    const Weight cost = filler_.cost(at.id, at.missed, at.lives);
    costs[KnownCosts::Name::of(at.list[0], words_.originals(some & ~all), at.lives)] = cost;
    if (!follows || at.lives == filler_.kept_lives()) return;
    if (!followed_.insert(std::uint64_t{at.id} << 32 | at.missed << 8 | at.lives).second) return;
    CanonicalRanking<Weight> ranking(words_.originals(some & set.guesses));
    for (Word word : at.list)
      for (int letter : Members(words_.originals(words_.letters(word) & set.guesses)))
        ranking.add(letter, words_.weight(word));
    for (int left = count(some & set.guesses); left > 0; --left) {
      const int letter = words_.renumbered(ranking.next().letter);
      const bool is_optimal = cost_of_guess(at, letter) == cost;
      guess(at, letter, is_optimal);
      if (is_optimal) return;
    }
    REPRIEVE_ASSERT(!"no guess is optimal");
  }

  Letters if_rare(int letter) const { return bit<Letters>(letter) & graph_.rare_letters(); }

  Weight cost_of_guess(const Position& at, int letter) const {
    const auto& [id, missed, lives, list] = at;
    Weight cost = if_rare(letter) ? filler_.cost(id, missed | if_rare(letter), lives - 1) : 0;
    for (const Part& part : graph_.sets[id].parts()) {
      if (part.letter != letter || (part.rare & missed)) continue;
      if (!part.is_term())
        cost += filler_.cost(part.value, missed, lives - (part.kind == Part::kMiss));
      else if (part.kind == lives)
        cost += part.value;
    }
    return cost;
  }

  void guess(const Position& at, int letter, bool follows) {
    visit_hits(at, letter, follows);
    if (if_rare(letter))
      visit(narrowed(at, at.id, at.missed | if_rare(letter), at.lives - 1), follows);
    for (const Part& part : graph_.sets[at.id].parts())
      if (part.letter == letter && part.kind == Part::kMiss)
        visit(narrowed(at, part.value, at.missed, at.lives - 1), follows);
  }

  void visit_hits(const Position& at, int letter, bool follows) {
    Position holders{at.id, at.missed, at.lives, {}};
    for (Word word : at.list)
      if (words_.letters(word) >> letter & 1) holders.list.push_back(word);
    for (const Part& part : graph_.sets[at.id].parts())
      if (part.letter == letter && part.kind == Part::kHit &&
          int(graph_.sets[part.value].size) > at.lives)
        visit(narrowed(holders, part.value, at.missed, at.lives), follows);
  }

  const Words& words_;
  const Graph& graph_;
  const Filler& filler_;
  const ThreadGroup& threads_;
  std::unordered_set<std::uint64_t> followed_;
};

inline std::unique_ptr<DenseTables> copy_costs(const Words& words, const Graph& graph,
                                               const Filler& filler, const DenseLimits& limits) {
  std::vector<std::pair<SetId, int>> openings;
  for (SetId start : graph.starts) {
    if (limits.plans_only_the_optimum)
      openings.emplace_back(start, kAnyLetter);
    else
      for (int letter : Members(graph.sets[start].guesses)) openings.emplace_back(start, letter);
  }
  std::deque<CostCopier> copiers;
  for (int thread = 0; thread < limits.threads.size(); ++thread)
    copiers.emplace_back(words, graph, filler, limits.threads);
  limits.share_out(openings.size(), [&](std::size_t begin, std::size_t end, int thread) {
    for (std::size_t task = begin; task < end; ++task)
      copiers[thread].open_with(openings[task].first, openings[task].second);
  });
  auto known = std::make_unique<KnownCosts>(filler.kept_lives());
  for (CostCopier& copier : copiers) known->costs.merge(copier.costs);
  return known;
}

}  // namespace wins
REPRIEVE_TARGET_END
