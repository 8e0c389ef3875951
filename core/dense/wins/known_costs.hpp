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

  std::optional<std::int64_t> cost(std::uint32_t first, std::uint64_t open,
                                   int lives) const override {
    if (lives < fewest_lives) return std::nullopt;
    const auto known = costs.find(Name::of(first, open, lives));
    if (known == costs.end()) return std::nullopt;
    return known->second;
  }

  std::optional<bool> is_best(std::uint32_t first, std::uint64_t open, int lives,
                              int letter) const override {
    const auto known = best_letters.find(Name::of(first, open, lives));
    if (known == best_letters.end()) return std::nullopt;
    return known->second >> letter & 1;
  }

  std::size_t bytes() const override {
    constexpr std::size_t kBytesPerEntry = 80;
    return kBytesPerEntry * (costs.size() + best_letters.size());
  }

  void merge(KnownCosts& other) {
    costs.merge(other.costs), best_letters.merge(other.best_letters);
    fewest_lives = std::min(fewest_lives, other.fewest_lives);
  }

  int fewest_lives = kMaxLives;
  std::unordered_map<Name, Weight, Name::Hash> costs;
  // Where the costs of the groups are not known: the letters that are optimal.
  std::unordered_map<Name, std::uint64_t, Name::Hash> best_letters;
};

// A graph, and the layers of its tables from `kept_lives` up.
struct Filled {
  const Graph& graph;
  const PagedVector<Table>& tables;
  int kept_lives;
  bool has_hits;  // If not, the hits of each guess are one part, which is a table but no set.
};

// Follows the planner: it tries letters commonest first, and plays the first that is optimal.
class CostCopier {
 public:
  CostCopier(const Tools& tools, const Filled& filled)
      : words_(tools.words),
        layout_(tools.layout),
        graph_(filled.graph),
        filled_(filled),
        threads_(tools.limits.threads) {}

  KnownCosts known;
  // Where the graph has no hits: the words that the play leaves by them, and their lives.
  std::vector<std::pair<WordList, int>> hits;

  // Follows the play after this first letter, or after the optimal one for kAnyLetter.
  void open_with(SetId start, int lives, int letter) {
    const Position at = narrowed({start, 0, lives, words_.all()}, start, 0, lives);
    visit(at, letter == kAnyLetter);
    if (letter == kAnyLetter) return;
    if (at.lives > filled_.kept_lives)
      guess(at, letter, true);
    else
      visit_hits(at, letter, false);
  }

 private:
  // The words of a set that hold none of the rare letters `missed`.
  struct Position {
    SetId id;
    Rare missed;
    int lives;
    WordList list;
  };

  Position narrowed(const Position& at, SetId id, Rare missed, int lives) const {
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

    const Weight cost = cost_at(at.id, at.missed, at.lives);
    const auto name = KnownCosts::Name::of(at.list[0], words_.originals(some & ~all), at.lives);
    known.costs[name] = cost, known.fewest_lives = std::min(known.fewest_lives, at.lives);
    if (!follows || at.lives == filled_.kept_lives) return;
    if (!followed_.insert(std::uint64_t{at.id} << 32 | at.missed << 8 | at.lives).second) return;
    CanonicalRanking<Weight> ranking(words_.originals(some & set.guesses));
    for (Word word : at.list)
      for (int letter : Members(words_.originals(words_.letters(word) & set.guesses)))
        ranking.add(letter, words_.weight(word));
    for (int left = count(some & set.guesses); left > 0; --left) {
      const int letter = words_.renumbered(ranking.next().letter);
      const bool is_optimal = cost_of_guess(at, letter) == cost;
      if (is_optimal && !filled_.has_hits)
        known.best_letters[name] = words_.originals(bit<Letters>(letter));
      guess(at, letter, is_optimal);
      if (is_optimal) return;
    }
    REPRIEVE_ASSERT(!"no guess is optimal");
  }

  Rare if_rare(int letter) const { return Rare(bit<Letters>(letter)) & graph_.rare_letters(); }

  Weight cost_at(SetId id, Rare missed, int lives) const {
    REPRIEVE_ASSERT(lives >= filled_.kept_lives);
    return filled_.tables[id].cost(layout_, missed, lives);
  }

  Weight cost_of_guess(const Position& at, int letter) const {
    const auto& [id, missed, lives, list] = at;
    Weight cost = if_rare(letter) ? cost_at(id, missed | if_rare(letter), lives - 1) : 0;
    for (const Part& part : graph_.sets[id].parts()) {
      if (part.letter != letter || (part.rare & missed)) continue;
      if (!part.is_term())
        cost += cost_at(part.value, missed, lives - (part.kind == Part::kMiss));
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
    if (!filled_.has_hits) {
      if (follows) hits.emplace_back(std::move(holders.list), at.lives);
      return;
    }
    for (const Part& part : graph_.sets[at.id].parts())
      if (part.letter == letter && part.kind == Part::kHit &&
          int(graph_.sets[part.value].size) > at.lives)
        visit(narrowed(holders, part.value, at.missed, at.lives), follows);
  }

  const Words& words_;
  const Layout& layout_;
  const Graph& graph_;
  const Filled& filled_;
  const ThreadGroup& threads_;
  std::unordered_set<std::uint64_t> followed_;
};

// Those of the optimal play from each start, or those after each of its letters.
inline void copy_costs(const Tools& tools, const Filled& filled, const std::vector<Root>& starts,
                       bool of_every_letter, KnownCosts& known) {
  std::vector<std::pair<std::size_t, int>> openings;
  for (std::size_t at = 0; at < starts.size(); ++at) {
    if (of_every_letter)
      for (int letter : Members(filled.graph.sets[filled.graph.starts[at]].guesses))
        openings.emplace_back(at, letter);
    else
      openings.emplace_back(at, kAnyLetter);
  }
  std::deque<CostCopier> copiers;
  for (int thread = 0; thread < tools.limits.threads.size(); ++thread)
    copiers.emplace_back(tools, filled);
  tools.limits.share_out(openings.size(), [&](std::size_t begin, std::size_t end, int thread) {
    for (const auto& [at, letter] :
         Span<std::pair<std::size_t, int>>{&openings[begin], &openings[0] + end})
      copiers[thread].open_with(filled.graph.starts[at], starts[at].lives, letter);
  });
  for (CostCopier& copier : copiers) known.merge(copier.known);
}

}  // namespace wins
REPRIEVE_TARGET_END
