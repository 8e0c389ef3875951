// A position, and the answers to a guess.
#pragma once

#include "support/target.hpp"

REPRIEVE_TARGET_BEGIN

// Candidate words and the lives left. `Words` is a word list or a word mask.
//
// A position is *settled*: each letter that all its words hold is already revealed. Such a letter
// cannot miss, so a split plays it at once, and the search never sees a position with one.
template <class Width, class Words>
struct Position {
  Words words;
  typename Width::Letters open;  // The letters that some words hold and others lack.
  std::uint32_t first;
  int size, lives;
  typename Width::Cost weight;
  Bounds<Width> bounds;

  Key<Width> key() const { return {open, first | std::uint32_t(lives) << kWordBits}; }
};

// The words that give one answer to a guess, before they are settled.
template <class Width, class Words>
struct Group {
  Words words;
  typename Width::Letters some, all;  // The letters of some word, and of every word.
  std::uint32_t first;
  int size;
  typename Width::Cost weight;
};

REPRIEVE_TARGET_END
