// Estimates the time and memory of the tables from a random sample of their sets.
//
// A word, some of its letters to reveal and some common letters to miss name one set. A set has
// one name for each of its words in which those letters are exactly the closed ones. So weighing
// each such name by its chance and the set's size estimates any sum over the sets.
#pragma once

#include <cmath>
#include <random>

#include "table.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

// How much longer than with AVX-512 the tables take, roughly.
constexpr double kSlowdown = REPRIEVE_AVX512              ? 1
                             : REPRIEVE_AVX2              ? 1.2
                             : REPRIEVE_INSTRUCTIONS == 0 ? 1.8
                                                          : 5;

struct Forecast {
  int rare_count = 0;
  double seconds = 0, bytes = 0;  // On one thread, and at the peak.
};

class Forecaster {
 public:
  Forecaster(const Words& words, int lives, int threads, std::size_t most_bytes)
      : words_(words), lives_(lives), threads_(threads) {
    constexpr std::size_t kMostBoards = 1000, kMostWordsRead = 15'000'000;
    // The sample keeps a few bytes for each word read, which the allocator may not give back.
    constexpr std::size_t kBytesPerWordRead = 64;
    const std::size_t size = words.size(),
                      read = std::min(kMostWordsRead, most_bytes / kBytesPerWordRead);
    boards_.resize(std::clamp<std::size_t>(read / size, 1, std::min(kMostBoards, size / 4 + 1)));
    for (Board& board : boards_) board = random_board();
  }

  Forecast forecast(int rare_count) {
    constexpr int kSetsPerBoard = 8;
    const Letters rare = bit<Letters>(rare_count) - 1;
    Totals totals;
    for (const Board& board : boards_) {
      const Letters missable = board.others & ~rare;
      const double share = board.share * std::exp2(count(missable)) / kSetsPerBoard;
      for (int sample = 0; sample < kSetsPerBoard && board.words.size() > 2; ++sample)
        add_set(board, rare, random_() & missable, share / double(boards_.size()), totals);
    }
    const double widest_pass = *std::max_element(totals.pass_bytes, totals.pass_bytes + kLetters);
    const double workspaces = (threads_ + 1) * kWorkspaceBytesPerSubset * std::exp2(rare_count);
    return {rare_count, kSecondsPerPart * totals.parts + kSecondsPerBlock * totals.blocks,
            kBytesPerSet * totals.sets + kBytesPerPart * totals.parts + kPassesHeld * widest_pass +
                workspaces};
  }

 private:
  // Fitted to English lists on Zen 4. They take in the sets that dominance leaves out.
  static constexpr double kSecondsPerPart = 4e-7;
  static constexpr double kSecondsPerBlock = 1.4e-9 * kSlowdown * kLanes / 64;
  static constexpr double kBytesPerSet = 110, kBytesPerPart = 9, kPassesHeld = 1.5;
  static constexpr double kWorkspaceBytesPerSubset = 8;

  struct Board {
    Letters shown = 0, others = 0;  // The others are those that the chosen word lacks.
    double share = 0;               // One over the chance of the choice.
    PagedVector<std::pair<Letters, Weight>> words;
  };

  struct Totals {
    double sets = 0, parts = 0, blocks = 0, pass_bytes[kLetters] = {};
  };

  static double choose(int from, int some) {
    double ways = 1;
    for (int taken = 0; taken < some; ++taken) ways *= double(from - taken) / (taken + 1);
    return ways;
  }

  static double subsets(int letters, int most) {
    double total = 0;
    for (int size = 0; size <= std::min(letters, most); ++size) total += choose(letters, size);
    return total;
  }

  Board random_board() {
    constexpr int kMostShown = 5;  // With more, few boards have three words.
    const Word chosen = Word(random_() % words_.size());
    const Letters letters = words_.letters(chosen);
    // The letters of every word are shown from the start.
    Board board{words_.shared_letters(), 0, 0, {}};
    const int free = count(letters & ~board.shown), choices = std::clamp(free, 1, kMostShown + 1);
    const int shown = int(random_() % choices);
    while (count(board.shown & ~words_.shared_letters()) < shown)
      board.shown |= bit<Letters>(random_() % words_.alphabet()) & letters;
    board.share = double(words_.size()) * choices * choose(free, shown);
    for (Word word = 0; word < words_.size(); ++word) {
      if (board.shown & ~words_.letters(word) || !words_.agree(word, chosen, board.shown)) continue;
      board.words.emplace_back(words_.letters(word), words_.weight(word));
      board.others |= words_.letters(word) & ~letters;
    }
    return board;
  }

  void add_set(const Board& board, Letters rare, Letters missed, double share,
               Totals& totals) const {
    const int lives = lives_ - count(missed);
    if (lives < 1) return;
    Letters some = 0, all = ~Letters{0};
    Weight size = 0, weight = 0;
    for (const auto& [letters, own_weight] : board.words) {
      const Letters kept = letters & missed ? 0 : ~Letters{0};
      some |= letters & kept, all &= letters | ~kept, size -= Weight(kept),
          weight += own_weight & Weight(kept);
    }
    if (size < 3 || all != board.shown || (board.others & ~rare & ~some) != missed) return;
    const double sets = share / size, parts = 3 * std::pow(size, 0.72);
    const int own = count(some & ~all & rare), digits = digits_of(weight);
    totals.sets += sets, totals.parts += sets * parts;
    // A table is about as deep as the logarithm of its size.
    for (int layer = 1; layer <= std::min(lives, highest(size)); ++layer) {
      const double blocks = subsets(std::max(own - kLaneLetters, 0), lives - layer);
      totals.blocks += sets * parts * digits * blocks;
      totals.pass_bytes[lives] += sets * digits * subsets(own, lives - layer);
    }
  }

  const Words& words_;
  const int lives_, threads_;
  std::mt19937_64 random_;  // Never seeded, so that a problem always gets the same method.
  std::vector<Board> boards_;
};

}  // namespace wins
REPRIEVE_TARGET_END
