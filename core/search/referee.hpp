// Plays every word to its end, for lists too long for the referee in Python. Like that one, it
// shares no logic with the search.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "support/problem.hpp"

namespace reprieve {

class Referee {
 public:
  // `strategy` is as in a Result, and greedy play goes on where it has lost. If it is empty, all
  // play is greedy.
  Referee(const Problem& problem, const std::vector<std::uint8_t>& strategy)
      : problem_(problem), strategy_(strategy), misses_(problem.weights.size()) {
    std::vector<Game> games(misses_.size());
    for (std::uint32_t word = 0; word < games.size(); ++word) games[word].word = word;
    play(games.data(), games.data() + games.size(), 0, 0);
  }

  // For each word.
  const std::vector<std::uint8_t>& misses() const { return misses_; }

 private:
  struct Game {
    std::uint64_t places;  // Of the latest guess.
    std::uint32_t word;
  };

  const std::uint8_t* letters_of(const Game& game) const {
    return &problem_.spelling[std::size_t{game.word} * problem_.length];
  }

  // The games look alike so far, and come in the order of their words.
  void play(Game* first, Game* end, std::uint64_t guessed, int misses) {
    if (end - first == 1) return void(misses_[first->word] = std::uint8_t(misses));
    const bool is_lost = problem_.objective == Objective::kWins && misses >= problem_.lives;
    const int letter = is_lost || strategy_.empty() ? commonest(first, end, guessed) : planned();
    if (guessed >> letter & 1) throw std::invalid_argument("the strategy repeats a letter");

    for (Game* game = first; game < end; ++game) {
      game->places = 0;
      for (int place = 0; place < problem_.length; ++place)
        game->places |= std::uint64_t{letters_of(*game)[place] == letter} << place;
    }
    std::stable_sort(first, end, [](const Game& a, const Game& b) { return a.places < b.places; });
    std::vector<std::tuple<std::uint32_t, Game*, Game*>> answers;  // Each after its first word.
    for (Game *start = first, *next = first; start < end; start = next) {
      while (next < end && next->places == start->places) ++next;
      answers.emplace_back(start->word, start, next);
    }
    std::sort(answers.begin(), answers.end());
    for (const auto& [word, start, next] : answers)
      play(start, next, guessed | std::uint64_t{1} << letter, misses + !start->places);
  }

  int planned() {
    if (followed_ == strategy_.size() || strategy_[followed_] >= problem_.alphabet)
      throw std::invalid_argument("the strategy is not for these words");
    return strategy_[followed_++];
  }

  // By the weight of its words, then by their number, then the earliest.
  int commonest(const Game* first, const Game* end, std::uint64_t guessed) const {
    std::pair<std::int64_t, std::int64_t> held[kMaxLetters] = {};
    for (const Game* game = first; game < end; ++game) {
      std::uint64_t seen = guessed;
      for (int place = 0; place < problem_.length; ++place) {
        const int letter = letters_of(*game)[place];
        if (seen >> letter & 1) continue;
        seen |= std::uint64_t{1} << letter;
        held[letter].first += problem_.weights[game->word];
        ++held[letter].second;
      }
    }
    return int(std::max_element(held, held + problem_.alphabet) - held);
  }

  const Problem& problem_;
  const std::vector<std::uint8_t>& strategy_;
  std::vector<std::uint8_t> misses_;
  std::size_t followed_ = 0;
};

}  // namespace reprieve
