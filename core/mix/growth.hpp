// Adds the search's best responses to the graph: from the start, and from each position that play
// reaches often, so that one search mends many lines.
#pragma once

#include "layout.hpp"
#include "search/searcher.hpp"

namespace reprieve::mix {

class Growth {
 public:
  // `problem` has the setter's weights. The search sees only the words that weigh something.
  Growth(Graph& graph, const Problem& problem, const Settings& settings)
      : graph_(graph), weights_(problem.weights), numbers_(weights_.size()) {
    Problem weighty{problem.length, problem.alphabet, {}, {}, Objective::kWins, problem.lives};
    for (std::size_t word = 0; word < weights_.size(); ++word) {
      if (weights_[word] == 0) continue;
      numbers_[word] = Index(weighty.weights.size());
      weighty.weights.push_back(weights_[word]);
      const auto spelling = problem.spelling.begin() + word * problem.length;
      weighty.spelling.insert(weighty.spelling.end(), spelling, spelling + problem.length);
    }
    searcher_ = make_searcher(weighty, settings);
    losses_.resize(graph.nodes.size(), kUnknown);
  }

  // Searches from the nodes where the reach times the weight lost is above `least`.
  void respond(const double* reach, double least, const Request& request) {
    std::vector<Index> searched;
    std::vector<Question> questions;
    for (Index at = 0; at < losses_.size(); ++at) weigh(at);
    for (Index at = Index(losses_.size()); at-- > 0;) {
      if (reach[at] * double(losses_[at]) <= least) continue;
      searched.push_back(at);
      questions.push_back(question(graph_.nodes[at], losses_[at]));
    }
    searcher_->search_all(questions, request);
    // Children first, as a mended child may leave nothing to mend in its parents.
    auto next = searched.rbegin();
    const Index known = Index(losses_.size());
    for (Index at = 0; at < known; ++at) {
      weigh(at);
      if (next != searched.rend() && *next == at) ++next, follow(at);
    }
  }

 private:
  static constexpr std::int64_t kUnknown = General::kUnknown;

  Question question(const Node& node, std::int64_t limit) const {
    Question question{{}, node.lives, limit};
    for (const std::uint32_t word : node.words)
      if (weights_[word]) question.words.push_back(numbers_[word]);
    return question;
  }

  std::int64_t loss(const Node& node, const Guess& guess) const {
    std::int64_t total = 0;
    for (const Index next : guess.next) total += losses_[next];
    if (node.lives == 1)
      for (const std::uint32_t word : node.words)
        total += graph_.sets.letters(word) >> guess.letter & 1 ? 0 : weights_[word];
    return total;
  }

  void weigh(Index at) {
    const Node& node = graph_.nodes[at];
    for (const Guess& guess : node.guesses) losses_[at] = std::min(losses_[at], loss(node, guess));
  }

  // Makes the graph lose no more from a node than the search's best known play does.
  void follow(Index at) {
    Node& node = graph_.nodes[at];
    if (losses_[at] == 0) return;
    const BestPlay play = searcher_->best_known(question(node, losses_[at]));
    if (play.cost >= losses_[at]) return;
    // Where the search has no choice to make, the weightiest letter is as good as any.
    Letters sure = node.open;
    for (const std::uint32_t word : node.words)
      if (weights_[word]) sure &= graph_.sets.letters(word);
    const int letter = sure || play.letter == kAnyLetter
                           ? graph_.sets.commonest(node, weights_.data())
                           : play.letter;
    const Guess& guess = graph_.guess(node, letter);
    losses_.resize(graph_.nodes.size(), kUnknown);
    for (const Index next : guess.next) follow(next);
    losses_[at] = std::min(losses_[at], loss(node, guess));
  }

  Graph& graph_;
  const std::vector<std::int64_t>& weights_;
  std::vector<Index> numbers_;        // By word: its number in the search.
  std::vector<std::int64_t> losses_;  // By node: the least that its guesses lose.
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace reprieve::mix
