// The words of a problem as the tables for wins read them.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>
#include <vector>

#include "support/bits.hpp"
#include "support/problem.hpp"

namespace reprieve::wins {

using Letters = std::uint64_t;
using Rare = std::uint32_t;  // Some of the first letters, which are the rarest.
using Word = std::uint32_t;
using Weight = std::uint32_t;
using WordList = std::vector<Word>;

constexpr int kLetters = 48;  // The name of a set has a bit for each, and the rest for a word.

// Letters are renumbered, rarest first. An *answer* numbers a letter with the places where it is.
class Words {
 public:
  explicit Words(const Problem& problem) : entries_(problem.weights.size()) {
    number_letters(problem);
    std::array<std::unordered_map<std::uint64_t, std::uint32_t>, kLetters> numbers;
    std::array<std::uint64_t, kLetters> places{};
    const std::uint8_t* spelling = problem.spelling.data();
    for (Word word = 0; word < size(); ++word, spelling += problem.length) {
      Letters held = 0;
      for (int place = 0; place < problem.length; ++place) {
        held |= bit<Letters>(renumbered_[spelling[place]]);
        places[renumbered_[spelling[place]]] |= bit<std::uint64_t>(place);
      }
      shared_ &= held, weight_ += Weight(problem.weights[word]);
      entries_[word] = {held, std::uint32_t(answers_.size()), Weight(problem.weights[word])};
      for (int letter : Members(held)) {
        const auto [known, is_new] = numbers[letter].try_emplace(places[letter], answer_count());
        answer_count_ += is_new;
        answers_.push_back(known->second);
        places[letter] = 0;
      }
    }
  }

  static bool can_hold(const Problem& problem) {
    return problem.alphabet <= kLetters &&
           problem.weights.size() >> (64 - std::max(problem.alphabet, 33)) == 0;
  }

  static std::size_t most_bytes(const Problem& problem) {
    return problem.weights.size() * sizeof(Entry) + problem.spelling.size() * sizeof(std::uint32_t);
  }

  Word size() const { return Word(entries_.size()); }
  Weight weight() const { return weight_; }
  int alphabet() const { return alphabet_; }  // Only the letters that some word holds.
  Letters shared_letters() const { return shared_; }
  std::uint32_t answer_count() const { return answer_count_; }
  int renumbered(int original) const { return renumbered_[original]; }

  // The same letters as the problem numbers them.
  std::uint64_t originals(Letters letters) const {
    std::uint64_t found = 0;
    for (int letter : Members(letters)) found |= bit<std::uint64_t>(originals_[letter]);
    return found;
  }

  REPRIEVE_INLINE Letters letters(Word word) const { return entries_[word].letters; }
  REPRIEVE_INLINE Weight weight(Word word) const { return entries_[word].weight; }

  // Of the settled set with this first word and these open letters. It is never 0.
  REPRIEVE_INLINE std::uint64_t name(Word first, Letters open) const {
    return std::uint64_t{first} << alphabet_ | open;
  }

  // The word must hold the letter.
  REPRIEVE_INLINE std::uint32_t answer(Word word, int letter) const {
    const Entry& entry = entries_[word];
    return answers_[entry.answers + count(entry.letters & (bit<Letters>(letter) - 1))];
  }

  // Whether two words that both hold these letters hold them in the same places.
  REPRIEVE_INLINE bool agree(Word one, Word other, Letters shared) const {
    for (int letter : Members(shared))
      if (answer(one, letter) != answer(other, letter)) return false;
    return true;
  }

  WordList all() const {
    WordList list(size());
    std::iota(list.begin(), list.end(), 0);
    return list;
  }

 private:
  struct Entry {
    Letters letters;
    std::uint32_t answers;
    Weight weight;
  };

  void number_letters(const Problem& problem) {
    std::array<std::size_t, kMaxLetters> uses{};
    for (std::uint8_t letter : problem.spelling) ++uses[letter];
    for (int letter = 0; letter < problem.alphabet; ++letter)
      if (uses[letter]) originals_[alphabet_++] = letter;
    std::stable_sort(originals_.begin(), originals_.begin() + alphabet_,
                     [&](int one, int other) { return uses[one] < uses[other]; });
    for (int letter = 0; letter < alphabet_; ++letter) renumbered_[originals_[letter]] = letter;
  }

  int alphabet_ = 0;
  Weight weight_ = 0;
  Letters shared_ = ~Letters{0};
  std::array<int, kMaxLetters> originals_{}, renumbered_{};
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> answers_;
  std::uint32_t answer_count_ = 0;
};

}  // namespace reprieve::wins
