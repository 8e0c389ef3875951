// A mixed strategy in the making. src/reprieve/_core.pyi describes each step.
#pragma once

#include <optional>
#include <stdexcept>

#include "growth.hpp"
#include "regret.hpp"
#include "snapshot.hpp"
#include "support/thread_group.hpp"

namespace reprieve::mix {

using Odds = std::vector<std::pair<int, std::int64_t>>;  // By letter.

class Mixer {
 public:
  // It starts as the greedy player.
  Mixer(Problem problem, const Settings& settings)
      : problem_((validate(problem, settings), std::move(problem))),
        settings_(settings),
        graph_(problem_),
        setter_(graph_.sets.size()) {
    play_as([](const Node&) { return Odds{}; });
  }

  const Layout& layout() const { return *layout_; }

  void seed(const std::function<Odds(const Node&)>& odds, const std::vector<double>& secrets) {
    require_size(secrets.size(), layout_->words);
    play_as(odds);
    // Regrets in proportion to a mix keep it for a while. These are about the size that they reach.
    const std::vector<double> losses = layout_->best_losses(secrets);
    for (Index at = 0; at < layout_->nodes(); ++at) {
      double total = 1e-300;
      for (const Guess& guess : graph_.nodes[at].guesses) total += guess.flow;
      for (Guess& guess : graph_.nodes[at].guesses)
        guess.regret = guess.flow / total * losses[layout_->words + at];
    }
    const double spread = std::inner_product(secrets.begin(), secrets.end(), secrets.begin(), 1e-9);
    setter_.chances = secrets;
    for (Index word = 0; word < layout_->words; ++word)
      setter_.regrets[word] = secrets[word] / spread;
  }

  void grow(std::vector<std::int64_t> weights, int breadth, double least, const Request& request) {
    require_size(weights.size(), layout_->words);
    problem_.weights = std::move(weights);
    settings_.breadth = breadth;
    std::vector<double> reach;
    layout_->play(layout_->chances(mean_flows()), reach, [](Index, double) {});
    Growth(graph_, problem_, settings_).respond(reach.data() + layout_->words, least, request);
    lay_out();
  }

  std::vector<double> train(int steps, double share, const Request& request) {
    const Clock::time_point began = Clock::now();
    Training training(graph_, *layout_, setter_);
    do {
      request.poll(0);
      training.step();
    } while (--steps > 0 &&
             std::chrono::duration<double>(Clock::now() - began).count() < request.seconds);
    return training.finish(share);
  }

  void prune(double least) {
    for (Node& node : graph_.nodes) {
      double most = 0;
      for (const Guess& guess : node.guesses) most = std::max(most, guess.flow);
      auto& guesses = node.guesses;
      const auto idle = [&](const Guess& guess) { return guess.flow < std::min(least, most); };
      guesses.erase(std::remove_if(guesses.begin(), guesses.end(), idle), guesses.end());
    }
    lay_out();
  }

  double best_loss(std::vector<double> secrets) const {
    require_size(secrets.size(), layout_->words);
    const std::vector<double> losses = layout_->best_losses(std::move(secrets));
    double total = 0;
    for (const Index root : layout_->roots) total += losses[root];
    return total;
  }

  Snapshot snapshot(double least, double scale) const {
    return snapshot_of(rounded_odds(*layout_, mean_flows(), least, scale));
  }

  Snapshot snapshot_of(const std::vector<std::int64_t>& odds) const {
    require_size(odds.size(), layout_->guesses());
    return {graph_, *layout_, odds};
  }

  // A rough count, with the copies that a step makes.
  std::size_t memory() const {
    std::size_t words = 0;
    for (const Node& node : graph_.nodes) words += node.words.size();
    return 400 * graph_.nodes.size() + 200 * layout_->guesses() + 8 * words +
           8 * layout_->outcomes.items.size();
  }

 private:
  static void require_size(std::size_t size, std::size_t wanted) {
    if (size != wanted) throw std::invalid_argument("a list is of the wrong length");
  }

  void play_as(const std::function<Odds(const Node&)>& odds_at) {
    for (Index at = 0; at < graph_.nodes.size(); ++at) {
      Node& node = graph_.nodes[at];
      node.guesses.clear();
      for (const auto& [letter, odds] : odds_at(node))
        if (letter >= 0 && letter < kMaxLetters && node.open >> letter & 1)
          graph_.guess(node, letter).flow = double(odds);
      if (node.guesses.empty()) graph_.guess(node, node.greedy).flow = 1;
    }
    lay_out();
    std::vector<double> flows(layout_->guesses()), reach;
    layout_->play(layout_->chances(mean_flows()), reach,
                  [&](Index guess, double flow) { flows[guess] = flow; });
    auto flow = flows.begin();
    for (Node& node : graph_.nodes)
      for (Guess& guess : node.guesses) guess.flow = *flow++;
  }

  void lay_out() {
    graph_.compact();
    layout_.emplace(graph_);
  }

  std::vector<double> mean_flows() const {
    std::vector<double> flows;
    for (const Node& node : graph_.nodes)
      for (const Guess& guess : node.guesses) flows.push_back(guess.flow);
    return flows;
  }

  Problem problem_;
  Settings settings_;
  Graph graph_;
  Setter setter_;
  std::optional<Layout> layout_;
};

}  // namespace reprieve::mix
