// The most that a last life can win among a few words, with no search and no branch.
//
// Call a set *parted* if all its words hold some letter, but not in the same places. A set can be
// won with no miss exactly if each subset of two words or more is parted. So all subsets are tested
// at once: those of the first four words in the lanes of a vector, and the rest in turn.
#pragma once

#include "sets/word_masks.hpp"

REPRIEVE_TARGET_BEGIN

template <class Traits, int kWords>
class Winnable {
 public:
  using Letters = typename Traits::Letters;
  using Pattern = typename Traits::Pattern;
  using Cost = typename Traits::Cost;
  static_assert(kWords >= 4 && kWords <= 6, "the subsets are the bits of one integer");

  // Every place must be set. One that is not needed takes any word, with no letters or weight.
  REPRIEVE_INLINE void set(int place, std::uint32_t word, Letters letters, Cost weight) {
    words_[place] = word, letters_[place] = letters, weights_[place] = weight;
  }

  REPRIEVE_INLINE Cost weight(int size) const {
    Cost total = 0;
    for (Cost weight : weights_) total += weight;
    return Traits::kWeighted ? total : size;
  }

  REPRIEVE_INLINE Cost most(const WordTable<Traits>& word_table) const {
    std::uint64_t lost = ~parted(word_table) & ~of_size(0) & ~of_size(1);
#pragma GCC unroll 6
    for (int word = 0; word < kWords; ++word) lost |= (lost & ~holding(word)) << (1 << word);
    const std::uint64_t won = ~lost;
    if constexpr (!Traits::kWeighted) {
      Cost most = 1;
#pragma GCC unroll 6
      for (int size = 2; size <= kWords; ++size) most += (won & of_size(size)) != 0;
      return most;
    } else {
      using Weights = Simd<Cost, 16>;
      Weights firsts = Weights::all(0), most = firsts;
#pragma GCC unroll 4
      for (int word = 0; word < 4; ++word)
        firsts = firsts + Weights::all(weights_[word]).without(lacking<Cost>(1 << word));
#pragma GCC unroll 4
      for (int rest = 0; rest < kRests; ++rest) {
        const Cost more =
            (rest & 1 ? weights_[4 % kWords] : 0) + (rest & 2 ? weights_[5 % kWords] : 0);
        most = most.max((firsts + Weights::all(more)).only(std::uint32_t(won >> 16 * rest)));
      }
      return most.greatest();
    }
  }

 private:
  using Sets = Simd<Letters, 16>;  // A set of letters for each subset of the first four words.
  static constexpr int kRests = 1 << (kWords - 4);

  // A bit for each subset.
  REPRIEVE_INLINE std::uint64_t parted(const WordTable<Traits>& word_table) const {
    // The letters that every word of a subset holds, and those on which they all agree.
    Sets shared = Sets::all(~Letters{0}), agreed[kRests];
#pragma GCC unroll 4
    for (Sets& sets : agreed) sets = shared;
#pragma GCC unroll 4
    for (int word = 0; word < 4; ++word) {
      shared = shared & (Sets::all(letters_[word]) | lacking<Letters>(1 << word));
#pragma GCC unroll 6
      for (int later = word + 1; later < kWords; ++later) {
        Sets& sets = agreed[later < 4 ? 0 : later - 3];
        sets = sets & (Sets::all(agreement(word_table, word, later)) |
                       lacking<Letters>((1 << word | 1 << later) & 15));
      }
    }
    if constexpr (kWords == 6) agreed[3] = agreed[1] & Sets::all(agreement(word_table, 4, 5));

    std::uint64_t whole = 0;
#pragma GCC unroll 4
    for (int rest = 0; rest < kRests; ++rest) {
      Sets parting = shared.without(agreed[rest]);
      if (rest & 1) parting = parting & Sets::all(letters_[4 % kWords]);
      if (rest & 2) parting = parting & Sets::all(letters_[5 % kWords]);
      whole |= std::uint64_t{parting.equal(Sets::all(0))} << 16 * rest;
    }
    return ~whole;
  }

  // The letters that two words hold in the same places, or both lack.
  REPRIEVE_INLINE Letters agreement(const WordTable<Traits>& word_table, int one, int other) const {
    constexpr int kInLine = WordTable<Traits>::kPatternsInLine;
    using Line = Simd<Pattern, kInLine>;
    Letters same = 0;
    for (int start = 0; start < kInLine * word_table.lines(); start += kInLine)
      same |= Letters{Line::load(word_table.patterns(words_[one]) + start)
                          .equal(Line::load(word_table.patterns(words_[other]) + start))}
              << start;
    return same;
  }

  // All ones for the subsets of the first four words that lack one of `words`.
  template <class Value>
  static REPRIEVE_INLINE Simd<Value, 16> lacking(int words) {
    static constexpr auto kTable =
        indexes<Value, 256>([](int index) { return -((index / 16 & ~index) != 0); });
    return Simd<Value, 16>::load(&kTable[16 * words]);
  }

  template <class Test>
  static constexpr std::uint64_t subsets(Test test) {
    std::uint64_t found = 0;
    for (int subset = 0; subset < 1 << kWords; ++subset)
      found |= std::uint64_t{test(subset)} << subset;
    return found;
  }

  static REPRIEVE_INLINE std::uint64_t of_size(int size) {
    static constexpr auto kTable = indexes<std::uint64_t, kWords + 1>([](int size) {
      return subsets([size](int subset) { return __builtin_popcount(subset) == size; });
    });
    return kTable[size];
  }

  static REPRIEVE_INLINE std::uint64_t holding(int word) {
    static constexpr auto kTable = indexes<std::uint64_t, kWords>(
        [](int word) { return subsets([word](int subset) { return (subset >> word & 1) != 0; }); });
    return kTable[word];
  }

  std::uint32_t words_[kWords];
  Letters letters_[kWords];
  Cost weights_[kWords];
};

constexpr int kWinnableWords = 6;

template <int kWords, class Traits>
[[gnu::noinline]] typename Traits::Cost loss_among(const WordMasks<Traits>& masks,
                                                   std::uint64_t words, int size) {
  Winnable<Traits, kWords> winnable;
#pragma GCC unroll 6
  for (int place = 0; place < kWords; ++place, words &= words - 1) {
    const int index = lowest_or_end(words);
    winnable.set(place, masks.word(index), masks.letters(index), masks.weight(index));
  }
  return winnable.weight(size) - winnable.most(masks.word_table());
}

template <int kWords, class Traits>
[[gnu::noinline]] typename Traits::Cost loss_among(const WordMasks<Traits>& masks,
                                                   const ListItem<typename Traits::Letters>* words,
                                                   int size) {
  Winnable<Traits, kWords> winnable;
#pragma GCC unroll 6
  for (int place = 0; place < kWords; ++place) {
    const auto item = words[std::min(place, size - 1)];
    const int is_needed = -(place < size);
    winnable.set(place, item.word, item.letters & is_needed,
                 masks.word_table().weight(item.word) & is_needed);
  }
  return winnable.weight(size) - winnable.most(masks.word_table());
}

// The weight that one life must lose, of 1 to kWinnableWords words.
template <class Traits, class Words>
REPRIEVE_INLINE typename Traits::Cost last_life_loss(const WordMasks<Traits>& masks, Words words,
                                                     int size) {
  REPRIEVE_ASSERT(size >= 1 && size <= kWinnableWords);
  return size <= 4 ? loss_among<4>(masks, words, size) : loss_among<6>(masks, words, size);
}

REPRIEVE_TARGET_END
