// A mixed strategy taken off the graph, with whole numbers for its odds.
#pragma once

#include <cmath>

#include "layout.hpp"

namespace reprieve::mix {

// A node's odds add up to about `scale`. It drops the guesses whose flow is below `least`.
inline std::vector<std::int64_t> rounded_odds(const Layout& layout, std::vector<double> flows,
                                              double least, double scale) {
  for (Index node = 0; node < layout.nodes(); ++node) {
    const Index first = layout.first_guess[node], count = layout.first_guess[node + 1] - first;
    double* const odds = &flows[first];
    double* const most = std::max_element(odds, odds + count);
    if (!(*most > 0)) *most = 1;
    for (double* own = odds; own < odds + count; ++own) *own *= own == most || *own >= least;
    normalise(odds, count);
    for (Index at = 0; at < count; ++at) odds[at] = std::round(odds[at] * scale);
  }
  return {flows.begin(), flows.end()};
}

struct Snapshot {
  struct Choice {
    Letters open;
    std::int64_t odds;
    std::uint32_t first;
    std::uint8_t lives, letter;
  };

  // `odds` has one for each guess, and some at each node must be above 0.
  Snapshot(const Graph& graph, const Layout& layout, const std::vector<std::int64_t>& odds) {
    std::vector<double> reach;
    layout.play(layout.chances(std::vector<double>(odds.begin(), odds.end())), reach,
                [&](Index, double) { ++size; });
    worst = *std::max_element(reach.begin(), reach.begin() + layout.words);

    for (Index at = 0; at < layout.nodes(); ++at) {
      if (!(reach[layout.words + at] > 0)) continue;
      const Node& node = graph.nodes[at];
      const std::size_t before = choices.size();
      Index number = layout.first_guess[at];
      for (const Guess& guess : node.guesses)
        if (const std::int64_t own = odds[number++]; own > 0)
          choices.push_back({node.open, own, node.words[0], std::uint8_t(node.lives),
                             std::uint8_t(guess.letter)});
      if (choices.size() == before + 1 && choices.back().letter == node.greedy) choices.pop_back();
    }
  }

  std::vector<Choice> choices;  // Those of a position are together. None where play is greedy.
  std::size_t size = 0;         // The guesses that play reaches.
  double worst;                 // The greatest chance that a word is lost.
};

}  // namespace reprieve::mix
