// A later position of a problem: the words that fit it, and the smaller problem that they make.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "dense/tables.hpp"
#include "searcher.hpp"
#include "support/bits.hpp"

namespace reprieve {

class Subgame {
 public:
  // `letters` has those of each word, as `letters_of` gives them.
  Subgame(const Problem& whole, const std::vector<std::uint64_t>& letters, const Start& start)
      : revealed(letters[start.word] & start.guessed) {
    const std::uint8_t* const model = spelling_of(whole, start.word);
    std::vector<int> shown;
    for (int place = 0; place < whole.length; ++place)
      (start.guessed >> model[place] & 1 ? shown : blanks_).push_back(place);
    for (std::uint32_t word = 0; word < letters.size(); ++word) {
      if ((letters[word] & start.guessed) != revealed) continue;
      const std::uint8_t* const own = spelling_of(whole, word);
      const auto agrees = [&](int place) { return own[place] == model[place]; };
      const auto is_hidden = [&](int place) { return !(revealed >> own[place] & 1); };
      if (!std::all_of(shown.begin(), shown.end(), agrees) ||
          !std::all_of(blanks_.begin(), blanks_.end(), is_hidden))
        continue;
      words.push_back(word);
      hidden_ |= letters[word] & ~revealed;
    }
  }

  static std::vector<std::uint64_t> letters_of(const Problem& problem) {
    std::vector<std::uint64_t> letters(problem.weights.size());
    for (std::uint32_t word = 0; word < letters.size(); ++word)
      for (int place = 0; place < problem.length; ++place)
        letters[word] |= bit<std::uint64_t>(spelling_of(problem, word)[place]);
    return letters;
  }

  bool is_over() const { return blanks_.empty(); }

  // Only the blanks, and only the letters in them: dense tables grow fast with either.
  Problem problem(const Problem& whole, int lives) const {
    Problem part{int(blanks_.size()), count(hidden_), {}, {}, whole.objective, lives};
    for (std::uint32_t word : words) {
      part.weights.push_back(whole.weights[word]);
      for (int place : blanks_)
        part.spelling.push_back(std::uint8_t(number_of(spelling_of(whole, word)[place])));
    }
    return part;
  }

  // Lets the tables of `problem` answer by the words and letters of the whole.
  std::unique_ptr<DenseTables> widen(std::unique_ptr<DenseTables> tables) const;

  std::vector<std::uint32_t> words;  // In ascending order.
  std::uint64_t revealed;

 private:
  class Widened;

  static const std::uint8_t* spelling_of(const Problem& problem, std::uint32_t word) {
    return &problem.spelling[std::size_t(word) * problem.length];
  }

  int number_of(int letter) const { return count(hidden_ & (bit<std::uint64_t>(letter) - 1)); }

  std::vector<int> blanks_;
  std::uint64_t hidden_ = 0;  // The letters in the blanks.
};

class Subgame::Widened final : public DenseTables {
 public:
  Widened(const Subgame& game, std::unique_ptr<DenseTables> tables)
      : game_(game), tables_(std::move(tables)) {}

  std::optional<std::int64_t> cost(std::uint32_t first, std::uint64_t open,
                                   int lives) const override {
    const std::optional<Name> name = own_name(first, open);
    return name ? tables_->cost(name->first, name->open, lives) : std::nullopt;
  }

  std::optional<bool> is_best(std::uint32_t first, std::uint64_t open, int letter) const override {
    const std::optional<Name> name = own_name(first, open);
    return name ? tables_->is_best(name->first, name->open, game_.number_of(letter)) : std::nullopt;
  }

 private:
  struct Name {
    std::uint32_t first;
    std::uint64_t open;
  };

  // A position lies within the subgame if its first word does, and no guessed letter is open.
  std::optional<Name> own_name(std::uint32_t first, std::uint64_t open) const {
    const auto found = std::lower_bound(game_.words.begin(), game_.words.end(), first);
    if (found == game_.words.end() || *found != first || open & ~game_.hidden_) return {};
    Name name{std::uint32_t(found - game_.words.begin()), 0};
    for (int letter : Members(open)) name.open |= bit<std::uint64_t>(game_.number_of(letter));
    return name;
  }

  const Subgame game_;
  const std::unique_ptr<DenseTables> tables_;
};

inline std::unique_ptr<DenseTables> Subgame::widen(std::unique_ptr<DenseTables> tables) const {
  return tables ? std::make_unique<Widened>(*this, std::move(tables)) : nullptr;
}

}  // namespace reprieve
