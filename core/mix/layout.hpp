// A compacted graph as flat arrays, which are quick to sweep and are the matrix of its LP.
#pragma once

#include "graph.hpp"

namespace reprieve::mix {

// Makes the numbers add up to 1, or equal if they are all zero.
inline void normalise(double* values, std::size_t size) {
  const double total = std::accumulate(values, values + size, 0.0);
  const double scale = total > 0 ? 1 / total : 0, floor = total > 0 ? 0 : 1 / double(size);
  for (std::size_t at = 0; at < size; ++at) values[at] = values[at] * scale + floor;
}

// Rows of numbers, one after another.
struct Rows {
  std::vector<Index> starts{0}, items;

  void end_row() { starts.push_back(Index(items.size())); }

  double sum(Index row, const double* values) const {
    double total = 0;
    for (Index at = starts[row]; at < starts[row + 1]; ++at) total += values[items[at]];
    return total;
  }

  void spread(Index row, double amount, double* values) const {
    for (Index at = starts[row]; at < starts[row + 1]; ++at) values[items[at]] += amount;
  }
};

// Words and nodes share one numbering, words first, as a guess costs the sum over both.
struct Layout {
  explicit Layout(const Graph& graph) : words(Index(graph.sets.size())) {
    for (const Node& node : graph.nodes) {
      for (const Guess& guess : node.guesses) {
        for (const Index next : guess.next) outcomes.items.push_back(words + next);
        if (node.lives == 1)
          for (const std::uint32_t word : node.words)
            if (!(graph.sets.letters(word) >> guess.letter & 1)) outcomes.items.push_back(word);
        outcomes.end_row();
      }
      first_guess.push_back(Index(outcomes.starts.size() - 1));
    }
    for (const Index root : graph.roots) roots.push_back(words + root);
  }

  Index nodes() const { return Index(first_guess.size() - 1); }
  Index guesses() const { return first_guess.back(); }

  // From any numbers for the guesses, each one's share at its node.
  std::vector<double> chances(std::vector<double> amounts) const {
    for (Index node = 0; node < nodes(); ++node)
      normalise(&amounts[first_guess[node]], first_guess[node + 1] - first_guess[node]);
    return amounts;
  }

  // Given each guess's chance at its node: each word's chance to be lost, and each node's to be
  // reached. `visit` gets each guess's chance to be made.
  template <class Visit>
  void play(const std::vector<double>& chances, std::vector<double>& reach, Visit visit) const {
    reach.assign(words + nodes(), 0);
    for (const Index root : roots) reach[root] = 1;
    for (Index node = nodes(); node-- > 0;) {
      const double here = reach[words + node];
      if (here == 0) continue;
      for (Index guess = first_guess[node]; guess < first_guess[node + 1]; ++guess) {
        if (chances[guess] == 0) continue;
        outcomes.spread(guess, here * chances[guess], reach.data());
        visit(guess, here * chances[guess]);
      }
    }
  }

  // Given the words' weights, appends the least that the graph's guesses lose from each node.
  std::vector<double> best_losses(std::vector<double> values) const {
    values.resize(words + nodes(), 1e300);
    for (Index node = 0; node < nodes(); ++node)
      for (Index guess = first_guess[node]; guess < first_guess[node + 1]; ++guess)
        values[words + node] = std::min(values[words + node], outcomes.sum(guess, values.data()));
    return values;
  }

  Index words;
  std::vector<Index> roots, first_guess{0};
  Rows outcomes;  // For each guess: the nodes that it leads to, and the words that it loses.
};

}  // namespace reprieve::mix
