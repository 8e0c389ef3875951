// The positions that the guesser mixes at, and the guesses tried there so far.
#pragma once

#include <deque>
#include <numeric>
#include <unordered_map>

#include "sets.hpp"

namespace reprieve::mix {

using Index = std::uint32_t;

struct Guess {
  int letter;
  std::vector<Index> next;  // The answers from which a word can still be lost.
  double regret = 0;        // How much better it would have done than the mix, lately.
  double flow = 0;          // The mean chance that play comes here and makes this guess.
};

struct Node : Place {
  int greedy;                  // The letter in most words.
  std::vector<Guess> guesses;  // None only while the graph grows.
};

class Graph {
 public:
  explicit Graph(const Problem& problem) : sets(problem) {
    Words all(sets.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<Place> places;
    sets.settle(std::move(all), ~Letters{0}, problem.lives, places);
    roots = include(std::move(places));
  }

  Sets sets;
  std::deque<Node> nodes;  // Adding one moves no other.
  std::vector<Index> roots;

  // The guess of `letter` at a node, added if it is new. So may the nodes that it leads to be.
  Guess& guess(Node& node, int letter) {
    for (Guess& known : node.guesses)
      if (known.letter == letter) return known;
    std::vector<Place> places;
    sets.split(node.words, letter, node.open, node.lives, places);
    node.guesses.push_back({letter, include(std::move(places))});
    return node.guesses.back();
  }

  // Drops the nodes that no guess leads to, and orders the rest so that children come first.
  void compact() {
    std::vector<Index> renumbered(nodes.size(), kNone);
    std::deque<Node> kept;
    for (Index& root : roots) keep(root, renumbered, kept);
    nodes = std::move(kept);
    index_.clear();
    for (Index at = 0; at < nodes.size(); ++at) index_.emplace(nodes[at].name(), at);
  }

 private:
  static constexpr Index kNone = ~Index{0};

  std::vector<Index> include(std::vector<Place> places) {
    std::vector<Index> found;
    for (Place& place : places) {
      if (const auto known = index_.find(place.name()); known != index_.end()) {
        found.push_back(known->second);
      } else if (!sets.is_safe(place)) {
        found.push_back(index_[place.name()] = Index(nodes.size()));
        const int greedy = sets.commonest(place);
        nodes.push_back({std::move(place), greedy, {}});
      }
    }
    return found;
  }

  void keep(Index& at, std::vector<Index>& renumbered, std::deque<Node>& kept) {
    if (renumbered[at] == kNone) {
      for (Guess& guess : nodes[at].guesses)
        for (Index& next : guess.next) keep(next, renumbered, kept);
      renumbered[at] = Index(kept.size());
      kept.push_back(std::move(nodes[at]));
    }
    at = renumbered[at];
  }

  std::unordered_map<Name, Index, Name::Hash> index_;
};

}  // namespace reprieve::mix
