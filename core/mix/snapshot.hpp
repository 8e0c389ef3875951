// A mixed strategy taken off the graph, with whole numbers for its odds.
#pragma once

#include <cmath>

#include "layout.hpp"

namespace reprieve::mix {

struct Snapshot {
  struct Choice {
    Letters open;
    std::int64_t odds;
    std::uint32_t first;
    std::uint8_t lives, letter;
  };

  // A node's odds add up to about `scale`. It drops the guesses whose flow is below `least`.
  Snapshot(const Graph& graph, const Layout& layout, std::vector<double> flows, double least,
           double scale) {
    std::vector<double> chances(flows.size()), reach;
    for (Index node = 0; node < layout.nodes(); ++node) {
      const Index first = layout.first_guess[node], count = layout.first_guess[node + 1] - first;
      double* const odds = &flows[first];
      double* const most = std::max_element(odds, odds + count);
      if (!(*most > 0)) *most = 1;
      for (double* own = odds; own < odds + count; ++own) *own *= own == most || *own >= least;
      normalise(odds, count);
      for (Index at = 0; at < count; ++at)
        chances[first + at] = odds[at] = std::round(odds[at] * scale);
      normalise(&chances[first], count);
    }
    layout.play(chances, reach, [&](Index, double) { ++size; });
    worst = *std::max_element(reach.begin(), reach.begin() + layout.words);

    for (Index at = 0; at < layout.nodes(); ++at) {
      const Node& node = graph.nodes[at];
      Index number = layout.first_guess[at];
      for (const Guess& guess : node.guesses) {
        const bool is_greedy = chances[number] > 1 - 0.5 / scale && guess.letter == node.greedy;
        if (reach[layout.words + at] > 0 && flows[number] > 0 && !is_greedy)
          choices.push_back({node.open, std::int64_t(flows[number]), node.words[0],
                             std::uint8_t(node.lives), std::uint8_t(guess.letter)});
        ++number;
      }
    }
  }

  std::vector<Choice> choices;  // Those of a position are together. None where play is greedy.
  std::size_t size = 0;         // The guesses that play reaches.
  double worst;                 // The greatest chance that a word is lost.
};

}  // namespace reprieve::mix
