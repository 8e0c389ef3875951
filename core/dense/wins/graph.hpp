// The sets of words that play can reach if misses of rare letters are left out, and their guesses.
//
// The first few letters are *rare*, and the others *common*. A miss of a rare letter does not lead
// to another set, but to another entry of the same set's table: see table.hpp.
#pragma once

#include "budget.hpp"
#include "dense/tables.hpp"
#include "words.hpp"

namespace reprieve::wins {

using SetId = std::uint32_t;

constexpr int kMostRareLetters = 24;

// One of the amounts that add up to the cost of a guess. It counts only while none of the letters
// `rare` has been missed.
struct Part {
  enum Kind {
    // A *term*: the guess leaves two words, and `value` is lost if it is made with this many lives.
    kOneLife = 1,
    kTwoLives = 2,
    // `value` is the set that the guess leads to.
    kHit = 3,
    kMiss = 0,
  };

  std::uint32_t value;
  std::uint32_t rare : kMostRareLetters, kind : 2, letter : 6;

  Part(std::uint32_t value, Rare rare, Kind kind, int letter)
      : value(value), rare(rare), kind(kind), letter(letter) {}

  bool is_term() const { return kind == kOneLife || kind == kTwoLives; }
  bool is_of_miss() const { return kind == kTwoLives || kind == kMiss; }
};

// Settled, so its first word and `open` name it. Two words make a term instead, but for a start.
struct Set {
  Letters open, guesses;  // The open letters, and those of them that are worth a guess.
  Weight weight;
  int lives;  // The most that it can be reached with.
  std::uint32_t size, part_count;
  const Part* data;  // The words follow the parts.

  // By letter, from the highest down. Those of a miss come first. It has some only if the letter is
  // common, and then none for the last life.
  Span<Part> parts() const { return {data, data + part_count}; }

  Span<Word> words() const {
    const auto* const first = reinterpret_cast<const Word*>(data + part_count);
    return {first, first + size};
  }

  std::size_t bytes() const { return part_count * sizeof(Part) + size * sizeof(Word); }
};

// A settled set that a graph starts from.
struct Root {
  WordList words;
  Letters open;
  int lives;
};

struct Graph {
  int rare_count, lives;
  std::vector<SetId> starts;  // In the order in which they were given.
  PagedVector<Set> sets;
  std::vector<PageArena> arenas;  // They hold the data of the sets.

  Rare rare_letters() const { return bit<Rare>(rare_count) - 1; }
};

}  // namespace reprieve::wins
