// Sets of words and the answers to a guess, for the graph of a mixed strategy.
#pragma once

#include <algorithm>
#include <unordered_set>

#include "sets/position.hpp"
#include "sets/traits.hpp"
#include "sets/word_table.hpp"

namespace reprieve::mix {

using Words = std::vector<std::uint32_t>;  // In ascending order.
using Letters = std::uint64_t;

using Name = Key<General>;

// A settled position, as in the search: each letter that all its words hold is revealed.
struct Place {
  Words words;
  Letters open;
  int lives;

  Name name() const { return Name::of(words[0], open, lives); }
};

class Sets {
 public:
  explicit Sets(const Problem& problem) : word_table_(problem) {}

  std::size_t size() const { return word_table_.size(); }
  Letters letters(std::uint32_t word) const { return word_table_.letters(word); }

  // The places that `words` come to once their sure letters are played, less the trivial wins.
  void settle(Words words, Letters open, int lives, std::vector<Place>& places) const {
    if (int(words.size()) <= lives) return;
    Letters some = 0, all = open;
    for (const std::uint32_t word : words) some |= letters(word), all &= letters(word);
    for (const int letter : Members(all)) {
      const auto differs = [&](std::uint32_t word) {
        return pattern(word, letter) != pattern(words[0], letter);
      };
      if (std::any_of(words.begin(), words.end(), differs))
        return split(words, letter, open, lives, places);
    }
    places.push_back({std::move(words), open & some & ~all, lives});
  }

  // Settles each answer to a guess, the miss first. Words that it loses lead nowhere.
  void split(const Words& words, int letter, Letters open, int lives,
             std::vector<Place>& places) const {
    Words misses;
    std::vector<std::uint64_t> hits;
    for (const std::uint32_t word : words) {
      const std::uint64_t places = pattern(word, letter);
      if (places) hits.push_back(places << 32 | word);
      if (!places && lives > 1) misses.push_back(word);
    }
    open &= ~bit<Letters>(letter);
    settle(std::move(misses), open, lives - 1, places);
    if (int(hits.size()) <= lives) return;
    std::sort(hits.begin(), hits.end());
    for (auto begin = hits.begin(), end = begin; begin != hits.end(); begin = end) {
      while (end != hits.end() && *end >> 32 == *begin >> 32) ++end;
      if (end - begin > lives) settle(Words(begin, end), open, lives, places);
    }
  }

  // The letter in most weight, then in most words, then the earliest.
  int commonest(const Place& place, const std::int64_t* weights = nullptr) const {
    std::pair<std::int64_t, int> held[kMaxLetters] = {};
    for (const std::uint32_t word : place.words)
      for (const int letter : Members(letters(word) & place.open))
        held[letter].first += weights ? weights[word] : 0, ++held[letter].second;
    return int(std::max_element(held, held + word_table_.alphabet()) - held);
  }

  // Whether the greedy player wins every word. Most places are like this, and need no mixing.
  bool is_safe(const Place& place) {
    if (place.lives == 1) return false;
    const bool is_memorable = place.words.size() > kLeastRemembered;
    if (is_memorable && safe_.count(place.name())) return true;
    std::vector<Place> after;
    split(place.words, commonest(place), place.open, place.lives, after);
    for (const Place& next : after)
      if (!is_safe(next)) return false;
    if (safe_.size() == kMostRemembered) safe_.clear();
    if (is_memorable) safe_.insert(place.name());
    return true;
  }

 private:
  static constexpr std::size_t kLeastRemembered = 12, kMostRemembered = 1 << 19;

  std::uint32_t pattern(std::uint32_t word, int letter) const {
    return word_table_.patterns(word)[letter];
  }

  WordTable<General> word_table_;
  std::unordered_set<Name, Name::Hash> safe_;
};

}  // namespace reprieve::mix
