// Copies out the costs that a plan asks for, so that the rows and the graph can go.
#pragma once

#include <tuple>
#include <unordered_set>

#include "filler.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

class KnownCosts final : public DenseTables {
 public:
  explicit KnownCosts(int fewest_lives) : fewest_lives_(fewest_lives) {}

  void add(std::uint32_t first, std::uint64_t open, int lives, Weight cost) {
    costs_[{open, first, lives}] = cost;
  }
  void merge(KnownCosts& other) { costs_.merge(other.costs_); }

  std::optional<std::int64_t> cost(std::uint32_t first, std::uint64_t open,
                                   int lives) const override {
    if (lives < fewest_lives_) return std::nullopt;
    const auto known = costs_.find({open, first, lives});
    if (known == costs_.end()) return std::nullopt;
    return known->second;
  }

 private:
  struct Name {
    std::uint64_t open;
    std::uint32_t first;
    int lives;

    bool operator==(const Name& other) const {
      return open == other.open && first == other.first && lives == other.lives;
    }
  };

  struct Hash {
    std::size_t operator()(const Name& name) const noexcept {
      return name.open * 0x9E3779B97F4A7C15 + name.first * 128u + unsigned(name.lives);
    }
  };

  const int fewest_lives_;
  std::unordered_map<Name, Weight, Hash> costs_;
};

// Follows the planner: it tries letters commonest first, and plays the first that is optimal.
class Harvester {
 public:
  Harvester(const Words& words, const Graph& graph, const Filler& filler, const Crew& crew)
      : costs(filler.kept_lives()), words_(words), graph_(graph), filler_(filler), crew_(crew) {}

  KnownCosts costs;

  // Follows the play after this first letter, or after the optimal one for kAnyLetter.
  void open_with(SetId start, int letter) {
    const Place place = narrowed({start, 0, graph_.lives, words_.all()}, start, 0, graph_.lives);
    visit(place, letter == kAnyLetter);
    if (letter == kAnyLetter) return;
    if (place.lives > filler_.kept_lives())
      guess(place, letter, true);
    else
      visit_hits(place, letter, false);
  }

 private:
  // The words of a set that hold none of the rare letters `missed`.
  struct Place {
    SetId id;
    Letters missed;
    int lives;
    WordList list;
  };

  Place narrowed(const Place& place, SetId id, Letters missed, int lives) const {
    const Set& set = graph_.sets[id];
    const Word first = *set.words().first;
    const Letters closed = ~set.open | missed, shown = words_.letters(first) & ~set.open;
    Place next{id, missed, lives, {}};
    for (Word word : place.list)
      if ((words_.letters(word) & closed) == shown && words_.agree(word, first, shown))
        next.list.push_back(word);
    return next;
  }

  // Notes the cost of a place, and if `follows` those of the play from there.
  void visit(const Place& place, bool follows) {
    if (int(place.list.size()) <= place.lives) return;
    crew_.check();
    const Set& set = graph_.sets[place.id];
    Letters some = 0, all = ~Letters{0};
    for (Word word : place.list) some |= words_.letters(word), all &= words_.letters(word);
    // If some open letter is sure, so is one of the guesses, which dominates it.
    if (all & set.guesses) return visit_hits(place, lowest(all & set.guesses), follows);

    std::uint64_t open = 0;
    for (int letter : Members(some & ~all)) open |= bit<std::uint64_t>(words_.original(letter));
    const Weight cost = filler_.cost(place.id, place.missed, place.lives);
    costs.add(place.list[0], open, place.lives, cost);
    if (!follows || place.lives == filler_.kept_lives()) return;
    if (!followed_.insert(std::uint64_t{place.id} << 32 | place.missed << 8 | place.lives).second)
      return;
    for (int letter : commonest_first(place, some & set.guesses)) {
      const bool is_optimal = cost_of_guess(place, letter) == cost;
      guess(place, letter, is_optimal);
      if (is_optimal) return;
    }
    REPRIEVE_ASSERT(!"no guess is optimal");
  }

  std::vector<int> commonest_first(const Place& place, Letters letters) const {
    std::array<std::pair<Weight, Word>, kLetters> held{};
    for (Word word : place.list)
      for (int letter : Members(words_.letters(word) & letters))
        held[letter].first += words_.weight(word), ++held[letter].second;
    std::vector<int> order;
    for (int letter : Members(letters)) order.push_back(letter);
    std::sort(order.begin(), order.end(), [&](int one, int other) {
      return std::tuple(held[other], words_.original(one)) <
             std::tuple(held[one], words_.original(other));
    });
    return order;
  }

  Letters if_rare(int letter) const { return bit<Letters>(letter) & graph_.rare_letters(); }

  Weight cost_of_guess(const Place& place, int letter) const {
    const auto& [id, missed, lives, list] = place;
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

  void guess(const Place& place, int letter, bool follows) {
    visit_hits(place, letter, follows);
    if (if_rare(letter))
      visit(narrowed(place, place.id, place.missed | if_rare(letter), place.lives - 1), follows);
    for (const Part& part : graph_.sets[place.id].parts())
      if (part.letter == letter && part.kind == Part::kMiss)
        visit(narrowed(place, part.value, place.missed, place.lives - 1), follows);
  }

  void visit_hits(const Place& place, int letter, bool follows) {
    Place holders{place.id, place.missed, place.lives, {}};
    for (Word word : place.list)
      if (words_.letters(word) >> letter & 1) holders.list.push_back(word);
    for (const Part& part : graph_.sets[place.id].parts())
      if (part.letter == letter && part.kind == Part::kHit &&
          int(graph_.sets[part.value].size) > place.lives)
        visit(narrowed(holders, part.value, place.missed, place.lives), follows);
  }

  const Words& words_;
  const Graph& graph_;
  const Filler& filler_;
  const Crew& crew_;
  std::unordered_set<std::uint64_t> followed_;
};

inline std::unique_ptr<DenseTables> harvest(const Words& words, const Graph& graph,
                                            const Filler& filler, const DenseLimits& limits) {
  std::vector<std::pair<SetId, int>> openings;
  for (SetId start : graph.starts) {
    if (limits.plans_only_the_optimum)
      openings.emplace_back(start, kAnyLetter);
    else
      for (int letter : Members(graph.sets[start].guesses)) openings.emplace_back(start, letter);
  }
  std::deque<Harvester> harvesters;
  for (int thread = 0; thread < limits.crew.threads(); ++thread)
    harvesters.emplace_back(words, graph, filler, limits.crew);
  in_batches(openings.size(), limits, [&](std::size_t begin, std::size_t end, int thread) {
    for (std::size_t task = begin; task < end; ++task)
      harvesters[thread].open_with(openings[task].first, openings[task].second);
  });
  auto costs = std::make_unique<KnownCosts>(filler.kept_lives());
  for (Harvester& harvester : harvesters) costs->merge(harvester.costs);
  return costs;
}

}  // namespace wins
REPRIEVE_TARGET_END
