// Positions as a certificate sees them: lists of words, with no guess made on the quiet.
#pragma once

#include <algorithm>
#include <iterator>
#include <numeric>

#include "support/arena.hpp"
#include "support/bits.hpp"
#include "support/problem.hpp"

namespace reprieve::proof {

using Cost = std::int64_t;
using Word = std::uint32_t;
using Letters = std::uint64_t;

constexpr Cost kUnknown = Cost{1} << 61;  // Above any cost, and two can be added.

struct Position {
  const Word* words;  // In ascending order.
  int size;
  int lives;          // For misses it is 1, and a miss does not take it.
  Letters splitting;  // With the first word, these name the set.
  Letters sure;       // The splitting letters that every word holds.
  Cost weight, low, high;

  Cost gap() const { return high - low; }
  const Word* begin() const { return words; }
  const Word* end() const { return words + size; }
};

enum class Price { kFree, kCharged };  // Of a miss.

// The answers to a guess, in a certificate's order, without those that need no proof.
struct Split {
  Position* groups = nullptr;
  int size = 0;
  Cost paid = 0;  // For the miss itself.
  bool starts_with_miss = false;

  Position* begin() const { return groups; }
  Position* end() const { return groups + size; }
  Split hits() const { return {groups + starts_with_miss, size - starts_with_miss}; }
};

// The splitting letters of a position, commonest first. They are sorted only as far as is asked.
class Ranking {
 public:
  int size() const { return size_; }
  int letter(int rank) { return int(kMaxLetters - 1 - key(rank) % kMaxLetters); }
  Cost held(int rank) { return rank < size_ ? Cost(key(rank) / kMaxLetters) : 0; }
  void cut(int size) {
    if (size < size_) key(size), size_ = size;
  }
  void add(int letter, Cost held) {
    keys_[size_++] = held * kMaxLetters + kMaxLetters - 1 - letter;
  }

 private:
  std::uint64_t key(int rank) {
    for (; sorted_ <= rank; ++sorted_) {
      std::uint64_t most = keys_[sorted_];
      for (int other = sorted_ + 1; other < size_; ++other) {
        const std::uint64_t key = keys_[other];
        keys_[other] = std::min(most, key), most = std::max(most, key);
      }
      keys_[sorted_] = most;
    }
    return keys_[rank];
  }

  std::uint64_t keys_[kMaxLetters];
  int size_ = 0, sorted_ = 0;
};

class Positions {
 public:
  // A `breadth` below the alphabet's size hides the rarer letters. That is unsound, and for tests.
  Positions(const Problem& problem, int breadth)
      : counts_misses(problem.objective == Objective::kMisses),
        breadth_(breadth),
        length_(problem.length),
        spelling_(problem.spelling),
        entries_(problem.weights.size()),
        patterns_(problem.alphabet),
        everyone_(entries_.size()) {
    std::iota(everyone_.begin(), everyone_.end(), 0);
    for (Word word : everyone_) {
      Entry& entry = entries_[word];
      entry.weight = problem.weights[word];
      for (std::size_t place = word * length_; place < (word + 1) * length_; ++place) {
        const auto letter = bit<Letters>(spelling_[place]);
        if (entry.letters & letter) spelling_[place] = kMaxLetters;
        entry.letters |= letter;
      }
    }
    for (int letter = 0; letter < problem.alphabet; ++letter) number_patterns(problem, letter);
  }

  const bool counts_misses;
  Arena arena;

  // The positions that play starts from, after the first guess if that is forced.
  Split opening(int first, int lives) {
    Summary all;
    for (Word word : everyone_) all.add(entries_[word]);
    const Position start = position(everyone_.data(), all, lives, ~Letters{0});
    if (first != kAnyLetter) return split(start, first, Price::kCharged);
    return {new (arena.take<Position>(1)) Position(start), !is_trivial(start.size, lives)};
  }

  // It lives in the arena.
  Split split(const Position& at, int letter, Price price) {
    const Word* const pattern = patterns_[letter].data();
    Word* const seen = seen_.data();
    int kinds = 0;
    for (Word word : at) {
      Summary& summary = summaries_[seen[kinds] = pattern[word]];
      kinds += summary.size == 0;
      summary.add(entries_[word]);
    }

    const bool is_charged = price == Price::kCharged;
    const int lives_after_miss = at.lives - (is_charged && !counts_misses);
    const auto lives_after = [&](Word kind) { return kind == kMiss ? lives_after_miss : at.lives; };
    Split split;
    if (is_charged && (counts_misses || !lives_after_miss)) split.paid = summaries_[kMiss].weight;
    const auto needs_proof = [&](Word kind) {
      return !is_trivial(summaries_[kind].size, lives_after(kind));
    };
    split.size = int(std::partition(seen, seen + kinds, needs_proof) - seen);
    if (split.size) {
      std::sort(seen, seen + split.size);
      split.starts_with_miss = seen[0] == kMiss;
      split.groups = arena.take<Position>(split.size);
      Word* next = arena.take<Word>(at.size);
      for (int index = 0; index < kinds; ++index) {
        Summary& summary = summaries_[seen[index]];
        summary.end = next, next += summary.size;
      }
      for (Word word : at) *summaries_[pattern[word]].end++ = word;
      for (int index = 0; index < split.size; ++index) {
        const Summary& summary = summaries_[seen[index]];
        split.groups[index] =
            position(summary.end - summary.size, summary, lives_after(seen[index]),
                     at.splitting & ~bit<Letters>(letter));
      }
    }
    for (int index = 0; index < kinds; ++index) summaries_[seen[index]] = {};
    return split;
  }

  // A sure letter dominates every other, so it then stands alone.
  void rank(const Position& at, Ranking& ranking) {
    if (at.sure) return ranking.add(lowest(at.sure), at.weight);
    for (int letter : Members(at.splitting)) held_[letter] = 0;
    for (Word word : at) {
      const auto weight = std::uint64_t(entries_[word].weight);
      const std::uint8_t* const letters = &spelling_[word * length_];
      for (std::size_t place = 0; place < length_; ++place) held_[letters[place]] += weight;
    }
    for (int letter : Members(at.splitting)) ranking.add(letter, Cost(held_[letter]));
    ranking.cut(breadth_);
  }

  // Whether one of `others` is in every word that holds the letter.
  bool is_dominated(const Position& at, int letter, Letters others) const {
    for (int index = 0; index < at.size && others; ++index) {
      const Letters letters = entries_[at.words[index]].letters;
      others &= letters | ((letters >> letter & 1) - 1);
    }
    return others;
  }

  Cost weight_of(Word word) const { return entries_[word].weight; }

 private:
  static constexpr Word kMiss = 0;  // The pattern with no places.

  struct Entry {
    Letters letters = 0;
    Cost weight = 0;
  };

  struct Summary {
    Letters some = 0, all = ~Letters{0};
    Cost weight = 0;
    int size = 0;
    Word* end = nullptr;

    void add(const Entry& entry) {
      some |= entry.letters, all &= entry.letters, weight += entry.weight, ++size;
    }
  };

  // Whether a certificate has nothing to say of a position. With no lives, it has been paid for.
  static bool is_trivial(int size, int lives) {
    return size <= lives || lives == 0 || lives > kMaxLetters;
  }

  void number_patterns(const Problem& problem, int letter) {
    std::vector<std::uint64_t> places(entries_.size());
    for (Word word : everyone_)
      for (std::size_t place = 0; place < length_; ++place)
        places[word] |= std::uint64_t{problem.spelling[word * length_ + place] == letter} << place;
    std::vector<std::uint64_t> kinds{0};
    std::copy_if(places.begin(), places.end(), std::back_inserter(kinds),
                 [](auto own) { return own; });
    std::sort(kinds.begin(), kinds.end());
    kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
    for (std::uint64_t own : places)
      patterns_[letter].push_back(
          Word(std::lower_bound(kinds.begin(), kinds.end(), own) - kinds.begin()));
    summaries_.resize(std::max(summaries_.size(), kinds.size()));
    seen_.resize(summaries_.size() + 1);
  }

  Position position(const Word* words, const Summary& summary, int lives, Letters unguessed) const {
    Letters sure = 0;
    for (int letter : Members(summary.all & unguessed)) {
      const Word* const pattern = patterns_[letter].data();
      const auto differs = [&](Word word) { return pattern[word] != pattern[words[0]]; };
      if (std::any_of(words + 1, words + summary.size, differs)) sure |= bit<Letters>(letter);
    }
    const Letters splitting = (summary.some & ~summary.all & unguessed) | sure;
    return {words, summary.size, lives, splitting, sure, summary.weight, 0, kUnknown};
  }

  const int breadth_;
  const std::size_t length_;
  std::vector<std::uint8_t> spelling_;  // A letter that a word repeats is there only once.
  std::vector<Entry> entries_;
  std::vector<std::vector<Word>> patterns_;  // By letter and word: the rank of the letter's places.
  std::vector<Word> everyone_;

  // Room for `split` and `rank` to work in. The summaries are empty between calls.
  std::vector<Summary> summaries_;
  std::vector<Word> seen_;
  std::uint64_t held_[kMaxLetters + 1] = {};
};

}  // namespace reprieve::proof
