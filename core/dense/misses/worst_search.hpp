// Closes the gap between the floors and the fewest misses at worst, for one thread.
#pragma once

#include "gap_search.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

class WorstSearch : public GapSearch {
 public:
  using GapSearch::GapSearch;

  // There are too few letters to miss for more lives to matter.
  static constexpr int kLivesInKey = Alphabet::kMostLetters + 1;

  // Whether every strategy loses some word with these lives.
  bool loses(std::uint32_t board, Letters missed, int lives) {
    return loses(locate(board, missed), std::min(lives, kLivesInKey - 1));
  }

 private:
  bool loses(Position at, int lives) {
    if (at.is_exact || at.low >= lives) return at.low >= lives;
    identify(at);
    if (at.is_exact || (at.words <= std::uint32_t(lives) && context_.rules.uses(kSmallSets)))
      return false;
    const std::uint64_t key = key_of(at) * kLivesInKey + lives;
    if (const BoundCache::Entry known = read(key); known.is_exact) return known.low;

    const std::uint64_t begun = begin(key, false);
    const LetterWeights letters = weigh_letters(at);
    bool is_lost = true;
    for (int rank = 0; rank < letters.size && is_lost; ++rank)
      if (const int letter = letters.order[rank]; letters.useful >> letter & 1)
        is_lost = loses_after(at, letter, letters.held[letter] < letters.weight, lives);
    finish(key, {is_lost, true}, begun);
    return is_lost;
  }

  // Every floor is read before any group is searched.
  bool loses_after(const Position& at, int letter, bool may_miss, int lives) {
    const Position miss = locate(at.board, at.missed | bit<Letters>(letter));
    if (may_miss && miss.low >= lives - 1) return true;
    const Span<Answer> answers = boards_.answers(at.board, bit<Letters>(letter));
    for (const Answer& answer : answers)
      if (locate(answer.board, at.missed).low >= lives) return true;
    for (const Answer& answer : answers)
      if (loses(locate(answer.board, at.missed), lives)) return true;
    return may_miss && loses(miss, lives - 1);
  }
};

}  // namespace misses
REPRIEVE_TARGET_END
