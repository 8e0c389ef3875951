// Every board that two words or more fit, and the hits that lead from one to the next.
#pragma once

#include <cstdint>
#include <vector>

#include "dense/tables.hpp"
#include "support/bits.hpp"

namespace reprieve::misses {

// Renumbered so that a set of them falls into three parts: see alphabet.hpp.
using Letters = std::uint64_t;

// A word on a board.
struct Candidate {
  Letters hidden : 44;
  std::uint64_t word : 20;
};

// A hit that leaves two words or more.
struct Answer {
  std::uint32_t board;
  std::uint8_t letter, places;
};

class Boards {
 public:
  // With these, the boards and their candidates can be numbered in 27 bits.
  static constexpr int kMostPlaces = 8, kWordBits = 19;

  // Throws std::bad_alloc rather than take more than `most_bytes`, and Stopped if the threads are
  // stopped.
  Boards(const Problem& problem, const std::vector<int>& number, std::size_t most_bytes,
         const ThreadGroup& threads);

  // The blank board is 0. The others follow by the number of letters revealed, their level.
  std::uint32_t size() const { return std::uint32_t(starts_.size() - 1); }
  const std::vector<std::uint32_t>& level_ends() const { return level_ends_; }
  std::size_t bytes() const;

  Span<Candidate> candidates(std::uint32_t board) const {
    return {candidates_.data() + starts_[board].candidate,
            candidates_.data() + starts_[board + 1].candidate};
  }

  // In the order of their letters.
  Span<Answer> answers(std::uint32_t board) const {
    return {answers_.data() + starts_[board].answer, answers_.data() + starts_[board + 1].answer};
  }

  // Those of some letters, and of any that are numbered between them.
  Span<Answer> answers(std::uint32_t board, Letters letters) const {
    const Span<Answer> all = answers(board);
    const int first = lowest(letters);
    const Answer* start = all.first;
    for (std::size_t size = all.size(); size > 1; size -= size / 2)  // A search with no branch.
      start += start[size / 2 - 1].letter < first ? size / 2 : 0;
    start += start != all.last && start->letter < first;
    const Answer* end = start;
    while (end != all.last && letters >> end->letter) ++end;
    return {start, end};
  }

  Letters letters_of(std::uint32_t word) const { return candidates_[word].hidden; }

  // The board on which `word` shows these of its letters. Another word must fit it too.
  std::uint32_t find(std::uint32_t word, Letters revealed) const;

 private:
  struct Start {
    std::uint32_t candidate, answer;
  };

  class Builder;

  const int length_;
  std::vector<std::uint16_t> hits_;  // By word and place: its letter, then that letter's places.
  std::vector<Start> starts_;
  std::vector<Candidate> candidates_;
  std::vector<Answer> answers_;
  std::vector<std::uint32_t> level_ends_;
};

}  // namespace reprieve::misses
