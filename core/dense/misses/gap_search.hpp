// What the searches of both objectives share: positions, their floors and their guesses.
#pragma once

#include "bound_cache.hpp"
#include "floors.hpp"
#include "support/assert.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

using Cost = std::int64_t;
constexpr Cost kEndless = Cost{1} << 62;

// What the threads of a search have in common.
struct Context {
  const Floors& floors;
  BoundCache& cache;
  const std::vector<Cost>& weights;
  const Rules& rules;
  ThreadGroup& threads;
  std::atomic<std::uint64_t>& nodes;
  std::uint64_t most_nodes = kEndless;  // The threads are stopped when `nodes` passes this.
};

class GapSearch {
 public:
  explicit GapSearch(const Context& context)
      : context_(context), boards_(context.floors.layout.boards) {}

  ~GapSearch() { context_.nodes += nodes_ % kBatch; }

 protected:
  // Smaller positions are over too soon to be worth keeping other threads out of.
  static constexpr std::uint32_t kSharedWords = 24;

  struct Position {
    Cost low;  // Never above its cost, and equal to it if `is_exact`.
    std::uint32_t board;
    Letters missed;
    Letters present;      // The letters of its words, which with the board name it.
    std::uint32_t words;  // This and `present` are set by `identify`.
    bool is_exact;
  };

  struct LetterWeights {
    Cost weight = 0, held[Alphabet::kMostLetters] =
                         {};  // Of all the words, and of those that hold each letter.
    Letters useful = 0;       // The letters that need a try.
    int size = 0;
    std::uint8_t order[Alphabet::kMostLetters];  // The letters present, commonest first.
  };

  std::uint64_t key_of(const Position& at) const {
    return std::uint64_t{at.board} << context_.floors.layout.alphabet.number.size() | at.present;
  }

  Position locate(std::uint32_t board, Letters missed) const {
    const Floors::Floor floor = context_.floors.floor(board, missed);
    return {floor.cost, board, missed, 0, 0, floor.is_exact};
  }

  void identify(Position& at) const {
    Letters present = 0;
    std::uint32_t words = 0;
    for (const Candidate& candidate : boards_.candidates(at.board)) {
      const Letters is_left = -Letters(!(candidate.hidden & at.missed));
      present |= candidate.hidden & is_left, words -= std::uint32_t(is_left);
    }
    at.present = present, at.words = words;
    at.is_exact |= words < 2;
    // This can only lead to finer blocks. A rare letter is left out, as it could break up a run.
    at.missed |= ~present & ~context_.floors.layout.alphabet.rare;
  }

  LetterWeights weigh_letters(const Position& at) const {
    LetterWeights letters;
    Letters shared[Alphabet::kMostLetters];  // By letter: those in every word that holds it.
    for (int letter : Members(at.present)) shared[letter] = ~Letters{0};
    for (const Candidate& candidate : boards_.candidates(at.board)) {
      if (candidate.hidden & at.missed) continue;
      const Cost weight = context_.weights[candidate.word];
      letters.weight += weight;
      for (int letter : Members(Letters{candidate.hidden}))
        letters.held[letter] += weight, shared[letter] &= candidate.hidden;
    }
    for (int letter : Members(at.present)) {
      int rank = letters.size++;
      for (; rank > 0 && letters.held[letters.order[rank - 1]] < letters.held[letter]; --rank)
        letters.order[rank] = letters.order[rank - 1];
      letters.order[rank] = std::uint8_t(letter);
    }
    letters.useful = at.present;
    if (context_.rules.uses(kDominance))
      for (int letter : Members(at.present))
        if (shared[letter] & (letters.useful ^ bit<Letters>(letter)))
          letters.useful ^= bit<Letters>(letter);
    return letters;
  }

  BoundCache::Entry read(std::uint64_t key) const {
    return context_.rules.uses(kTable) ? context_.cache.read(key) : BoundCache::Entry{};
  }

  // Returns what `finish` needs to know the work done.
  std::uint64_t begin(std::uint64_t key, bool is_claimed) {
    context_.threads.check();
    if (++nodes_ % kBatch == 0 && (context_.nodes += kBatch) > context_.most_nodes)
      context_.threads.stop();
    if (is_claimed) context_.cache.write(key, {0, false, true}, 0);
    return nodes_ - 1;
  }

  void finish(std::uint64_t key, BoundCache::Entry known, std::uint64_t begun) {
    context_.cache.write(key, known, highest(nodes_ - begun));
  }

  bool is_shared(const Position& at) const {
    return at.words >= kSharedWords && context_.threads.size() > 1;
  }

  const Context& context_;
  const Boards& boards_;

 private:
  static constexpr std::uint64_t kBatch = 64;  // The shared count is seldom touched.

  std::uint64_t nodes_ = 0;
};

}  // namespace misses
REPRIEVE_TARGET_END
