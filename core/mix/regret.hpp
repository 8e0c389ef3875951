// Both sides learn against each other on the graph, by predictive regret matching. Their mean
// strategies approach the graph's equilibrium. No bound rests on that: bounds are measured.
#pragma once

#include "layout.hpp"

namespace reprieve::mix {

struct Setter {
  explicit Setter(std::size_t words) : regrets(words), chances(words, 1 / double(words)) {}

  void learn(const double* losses) {
    const double mean = std::inner_product(chances.begin(), chances.end(), losses, 0.0);
    for (std::size_t word = 0; word < chances.size(); ++word) {
      regrets[word] = std::max(regrets[word] + losses[word] - mean, 0.0);
      chances[word] = std::max(regrets[word] + losses[word] - mean, 0.0);
    }
    normalise(chances.data(), chances.size());
  }

  std::vector<double> regrets, chances;
};

class Training {
 public:
  Training(Graph& graph, const Layout& layout, Setter& setter)
      : graph_(graph),
        layout_(layout),
        setter_(setter),
        secrets_(layout.words),
        values_(layout.words + layout.nodes()),
        flows_(layout.guesses()) {
    for (const Node& node : graph.nodes)
      for (const Guess& guess : node.guesses) regrets_.push_back(guess.regret);
    chances_ = layout.chances(regrets_);
  }

  void step() {
    std::copy(setter_.chances.begin(), setter_.chances.end(), values_.begin());
    for (Index node = 0; node < layout_.nodes(); ++node) learn(node);
    layout_.play(chances_, reach_, [&](Index guess, double flow) { flows_[guess] += flow; });
    setter_.learn(reach_.data());
    for (Index word = 0; word < layout_.words; ++word) secrets_[word] += setter_.chances[word];
    ++steps_;
  }

  // Gives these steps a `share` of the graph's mean flows. Returns the setter's mean over them.
  std::vector<double> finish(double share) {
    Index at = 0;
    for (Node& node : graph_.nodes)
      for (Guess& guess : node.guesses) {
        guess.regret = regrets_[at];
        guess.flow += share * (flows_[at++] / steps_ - guess.flow);
      }
    normalise(secrets_.data(), secrets_.size());
    return std::move(secrets_);
  }

 private:
  void learn(Index node) {
    const Index first = layout_.first_guess[node], size = layout_.first_guess[node + 1] - first;
    double& value = values_[layout_.words + node];
    if (size == 1) {
      value = layout_.outcomes.sum(first, values_.data());
      return;
    }
    double* const chances = &chances_[first];
    double* const regrets = &regrets_[first];
    double losses[kMaxLetters], mean = 0, total = 0, ahead = 0;
    for (Index at = 0; at < size; ++at)
      mean += chances[at] * (losses[at] = layout_.outcomes.sum(first + at, values_.data()));
    double wishes[kMaxLetters];
    for (Index at = 0; at < size; ++at) {
      regrets[at] = std::max(regrets[at] + mean - losses[at], 0.0);
      total += wishes[at] = std::max(regrets[at] + mean - losses[at], 0.0);
      ahead += wishes[at] * losses[at];
    }
    value = mean;
    if (total < 1e-100) return;  // Nothing is at stake here.
    const double scale = 1 / total;
    for (Index at = 0; at < size; ++at) chances[at] = wishes[at] * scale;
    value = ahead * scale;
  }

  Graph& graph_;
  const Layout& layout_;
  Setter& setter_;
  int steps_ = 0;
  std::vector<double> secrets_, values_, flows_, regrets_, chances_, reach_;
};

}  // namespace reprieve::mix
