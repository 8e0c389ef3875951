// The position that a request starts from: the words that fit it, and the smaller problem that they
// make.
#pragma once

#include "dense/tables.hpp"
#include "searcher.hpp"
#include "sets/word_table.hpp"

namespace reprieve {

class Subgame {
 public:
  template <class Traits>
  Subgame(const Problem& whole, const WordTable<Traits>& table, const Start& start)
      : start(start), revealed(table.letters(start.word) & start.guessed), whole_(&whole) {
    for (int place = 0; place < whole.length; ++place)
      if (!(revealed >> letter_at(start.word, place) & 1)) blanks_.push_back(place);
    for (std::uint32_t word = 0; word < table.size(); ++word) {
      if ((table.letters(word) & start.guessed) != revealed) continue;
      bool fits = true;
      for (int letter : Members(revealed))
        fits &= table.patterns(word)[letter] == table.patterns(start.word)[letter];
      if (!fits) continue;
      words.push_back(word);
      hidden_ |= table.letters(word) & ~revealed;
    }
  }

  bool is_over() const { return blanks_.empty(); }

  // Only the blanks, and only the letters in them: dense tables grow fast with either.
  Problem problem() const {
    if (!start.guessed) {
      Problem same = *whole_;
      same.lives = start.lives;
      return same;
    }
    Problem part{int(blanks_.size()), count(hidden_), {}, {}, whole_->objective, start.lives};
    for (std::uint32_t word : words) {
      part.weights.push_back(whole_->weights[word]);
      for (int place : blanks_)
        part.spelling.push_back(std::uint8_t(number_of(letter_at(word, place))));
    }
    return part;
  }

  // Lets the tables of `problem` answer by the words and letters of the whole.
  std::unique_ptr<DenseTables> widen(std::unique_ptr<DenseTables> tables) const;

  Start start;
  std::vector<std::uint32_t> words;  // In ascending order.
  std::uint64_t revealed;

 private:
  class Widened;

  int letter_at(std::uint32_t word, int place) const {
    return whole_->spelling[std::size_t{word} * whole_->length + place];
  }

  int number_of(int letter) const { return count(hidden_ & (bit<std::uint64_t>(letter) - 1)); }

  const Problem* whole_;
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

  std::optional<bool> is_best(std::uint32_t first, std::uint64_t open, int lives,
                              int letter) const override {
    const std::optional<Name> name = own_name(first, open);
    return name ? tables_->is_best(name->first, name->open, lives, game_.number_of(letter))
                : std::nullopt;
  }

  std::size_t bytes() const override { return tables_->bytes(); }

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
  if (!tables || !start.guessed) return tables;
  return std::make_unique<Widened>(*this, std::move(tables));
}

}  // namespace reprieve
