// Fills one block of a dense table, a vector at a time. values.hpp has the layout.
//
// With W the weight of the words left and V their cost, after the misses m:
//   V(m) = the least, over letters l, of  V(m + l) + W(m + l)  +  the V(m) of each board l reveals.
// The first two terms are kept added up, as the "miss table" of the board in hand.
// The worst case is the same with W 1 for any words at all, and the greatest group for the sum.
#pragma once

#include <algorithm>
#include <cstring>

#include "support/target.hpp"
#include "values.hpp"

REPRIEVE_TARGET_BEGIN

constexpr int kVectorBytes = REPRIEVE_AVX2 ? 32 : 16;

REPRIEVE_INLINE std::uint32_t pack_bits(std::uint32_t value, std::uint32_t mask) {
#if REPRIEVE_AVX2
  return _pext_u32(value, mask);
#else
  return extract_bits(value, mask);
#endif
}

template <class Value, bool kWorstCase>
class BlockFiller {
 public:
  using Block = DenseValues::Block;
  using Board = DenseValues::Board;
  static constexpr int kLanes = kVectorBytes / sizeof(Value);
  static constexpr int kLaneLetters = __builtin_ctz(kLanes);
  static constexpr int kMiddleLetters = DenseValues::kMiddleLetters;
  static constexpr int kLowLetters = kLaneLetters + kMiddleLetters;
  static constexpr int kMostVectors = 1 << kMiddleLetters;
  typedef Value Lanes __attribute__((vector_size(kVectorBytes)));
  typedef std::uint8_t Bytes __attribute__((vector_size(kLanes)));

  // The miss table of a board. Its blocks count their starts in vectors.
  struct Misses {
    const Block* blocks;
    Lanes* vectors;
  };

  BlockFiller(const DenseValues& tables, const std::vector<std::int64_t>& weights)
      : tables_(tables), weights_(weights) {
    for (int mask = 0; mask < kMostVectors; ++mask)
      for (int index = 0; index < kMostVectors; ++index)
        packed_[mask][index] = std::uint8_t(pack_bits(index, mask));
    for (int letters = 0; letters < kLanes; ++letters)
      for (int lane = 0; lane < kLanes; ++lane)
        lanes_without_[letters][lane] = lane & letters ? 0 : Value(~0u);
  }

  // Fills block `index` of the board's miss table, and finds its costs. `missed` has its high
  // letters and `present` all the letters of its words. Later blocks must be filled already.
  void fill(const Board& board, std::uint32_t index, std::uint32_t missed, std::uint32_t present,
            const Misses& misses) {
    middle_ = misses.blocks[index].middle;
    size_ = 1 << count(middle_);
    find_sources(board, missed, present);
    weigh(board, missed);
    for (int vector = 0; vector < size_; ++vector) costs_[vector] = Lanes(weight_[vector] != 0);

    const Source* source = sources_.data();
    for (int letter = 0; letter < kLaneLetters; ++letter)
      add_hits(source, letter, middle_, size_, lane_hits_[letter], false);
    int rank = 0;
    for (int letter : Members(middle_))
      add_hits(source, kLaneLetters + letter, middle_ ^ bit<std::uint32_t>(letter), size_ / 2,
               middle_hits_[rank++], false);
    for (int letter : Members(present >> kLowLetters)) {
      const Block after = misses.blocks[index | pack_bits(bit<std::uint32_t>(letter), board.high)];
      gather<false>(misses.vectors + after.start, pack_bits(after.middle, middle_), size_, sum_);
      add_hits(source, kLowLetters + letter, middle_, size_, sum_, true);
      for (int vector = 0; vector < size_; ++vector)
        costs_[vector] = least(costs_[vector], sum_[vector]);
    }
    sweep(misses.vectors + misses.blocks[index].start);
  }

  int vectors() const { return size_; }

  // Bytes in each value of the block just filled. Its first value, with most words, is greatest.
  int width() const { return costs_[0][0] == 0 ? 0 : costs_[0][0] < 256 ? 1 : sizeof(Value); }

  void write(char* to) const {
    if (width() > 1) return void(std::memcpy(to, costs_, size_ * sizeof(Lanes)));
    for (int vector = 0; vector < size_; ++vector)
      reinterpret_cast<Bytes*>(to)[vector] = __builtin_convertvector(costs_[vector], Bytes);
  }

 private:
  // The block of a board that a hit leads to.
  struct Source {
    int letter;
    Block block;
  };

  static REPRIEVE_INLINE Lanes least(Lanes one, Lanes other) { return one < other ? one : other; }

  // The cost of two groups of one guess together.
  static REPRIEVE_INLINE Lanes join(Lanes one, Lanes other) {
    return !kWorstCase ? one + other : one < other ? other : one;
  }

  static REPRIEVE_INLINE Lanes widen(Lanes lanes) { return lanes; }

  static REPRIEVE_INLINE Lanes widen(Bytes bytes) {
#if REPRIEVE_AVX2
    if constexpr (kLanes == 16)
      return Lanes(_mm256_cvtepu8_epi16(__m128i(bytes)));
    else
#endif
      return __builtin_convertvector(bytes, Lanes);
  }

  // Each lane takes the value of the lane in which `kLetter` is missed too.
  template <int kLetter, std::size_t... kLane>
  static REPRIEVE_INLINE Lanes after_miss(Lanes lanes, std::index_sequence<kLane...>) {
#if defined(__clang__)
    return __builtin_shufflevector(lanes, lanes, (kLane | 1 << kLetter)...);
#else
    return __builtin_shuffle(lanes, Lanes{Value(kLane | 1 << kLetter)...});
#endif
  }

  template <int kLetter>
  static REPRIEVE_INLINE Lanes after_miss(Lanes lanes) {
    return after_miss<kLetter>(lanes, std::make_index_sequence<kLanes>());
  }

  const char* data_of(Block block) const {
    return tables_.values.template as<char>() + block.start * DenseValues::kUnit;
  }

  // All are looked up before any is read, so that their cache misses overlap.
  void find_sources(const Board& board, std::uint32_t missed, std::uint32_t present) {
    sources_.resize(board.answers.size() + 1);
    Source* end = sources_.data();
    for (const DenseValues::Answer& answer : board.answers) {
      if (!(present >> answer.letter & 1)) continue;
      const Board& next = tables_.boards[answer.board];
      *end++ = {
          answer.letter,
          tables_.blocks.template as<Block>()[next.first_block + pack_bits(missed, next.high)]};
    }
    end->letter = -1;
    for (const Source* source = sources_.data(); source != end; ++source)
      __builtin_prefetch(data_of(source->block));
  }

  void weigh(const Board& board, std::uint32_t missed) {
    std::fill_n(weight_, size_, Lanes{});
    for (std::uint32_t word : board.words) {
      const std::uint32_t letters = tables_.letters[word] & ~board.revealed;
      if (letters >> kLowLetters & missed) continue;
      // The word is in the vector with every other middle letter missed, and so in its subsets.
      weight_[packed_[middle_][~letters >> kLaneLetters & (kMostVectors - 1)]] +=
          lanes_without_[letters & (kLanes - 1)] & Value(weights_[word]);
    }
    for (int step = 1; step < size_; step *= 2)
      for (int start = 0; start < size_; start += 2 * step)
        for (int vector = start; vector < start + step; ++vector)
          weight_[vector] += weight_[vector + step];
    if constexpr (kWorstCase)
      for (int vector = 0; vector < size_; ++vector)
        weight_[vector] = least(weight_[vector], Lanes{} + 1);
  }

  // Reads a block that is indexed by only the `kept` bits of a vector's index.
  template <bool kAdd, class Stored>
  REPRIEVE_INLINE void gather(const Stored* from, std::uint32_t kept, int size, Lanes* to) const {
    const std::uint8_t* const index = packed_[kept];
#pragma GCC unroll 4
    for (int vector = 0; vector < size; ++vector)
      to[vector] = kAdd ? join(to[vector], widen(from[index[vector]])) : widen(from[index[vector]]);
  }

  // Sums the sources of `letter` into `to`, whose vectors are indexed by the letters `middle`.
  void add_hits(const Source*& source, int letter, std::uint32_t middle, int size, Lanes* to,
                bool started) const {
    for (; source->letter == letter; ++source) {
      const Block block = source->block;
      if (block.width == 0) continue;
      const std::uint32_t kept = pack_bits(block.middle, middle);
      const Bytes* const bytes = reinterpret_cast<const Bytes*>(data_of(block));
      const Lanes* const lanes = reinterpret_cast<const Lanes*>(data_of(block));
      if (started)
        block.width == 1 ? gather<true>(bytes, kept, size, to)
                         : gather<true>(lanes, kept, size, to);
      else
        block.width == 1 ? gather<false>(bytes, kept, size, to)
                         : gather<false>(lanes, kept, size, to);
      started = true;
    }
    if (!started) std::fill_n(to, size, Lanes{});
  }

  // Tries the middle and the lane letters, whose misses lead to this same block.
  void sweep(Lanes* misses) {
    for (int vector = size_ - 1; vector >= 0; --vector) {
      Lanes cost = costs_[vector];
      for (int rank : Members(std::uint32_t(size_ - 1 - vector))) {
        const int letter = 1 << rank, others = (vector >> 1 & -letter) | (vector & (letter - 1));
        cost = least(cost, join(misses[vector | letter], middle_hits_[rank][others]));
      }
      costs_[vector] = cost =
          try_lane_letters(cost, vector, std::make_index_sequence<kLaneLetters>());
      misses[vector] = cost + weight_[vector];
    }
  }

  template <std::size_t... kLetter>
  REPRIEVE_INLINE Lanes try_lane_letters(Lanes cost, int vector,
                                         std::index_sequence<kLetter...>) const {
    const Lanes missed[] = {after_miss<kLetter>(weight_[vector]) & lanes_without_[1 << kLetter]...};
    const Lanes hits[] = {lane_hits_[kLetter][vector] & lanes_without_[1 << kLetter]...};
    // The lane letters may be guessed in any order, and every order is a subsequence of this one.
    for (int round = 1; round < kLaneLetters; ++round)
      ((cost = try_lane_letter<kLetter>(cost, missed[kLetter], hits[kLetter])), ...);
    return try_lane_letter<0>(cost, missed[0], hits[0]);
  }

  // The sum saturates, as a lane that no letter has reached yet holds the greatest value.
  template <int kLetter>
  static REPRIEVE_INLINE Lanes try_lane_letter(Lanes cost, Lanes missed, Lanes hits) {
    const Lanes price = kWorstCase ? missed : missed + hits;
    const Lanes sum = least(after_miss<kLetter>(cost), ~price) + price;
    return least(cost, kWorstCase ? join(sum, hits) : sum);
  }

  const DenseValues& tables_;
  const std::vector<std::int64_t>& weights_;
  std::uint32_t middle_ = 0;
  int size_ = 0;
  std::vector<Source> sources_;
  std::uint8_t packed_[kMostVectors][kMostVectors];    // pack_bits, by mask and then value.
  alignas(kVectorBytes) Lanes lanes_without_[kLanes];  // All ones where none of these is missed.
  Lanes weight_[kMostVectors], costs_[kMostVectors], sum_[kMostVectors];
  Lanes lane_hits_[kLaneLetters][kMostVectors], middle_hits_[kMiddleLetters][kMostVectors / 2];
};

REPRIEVE_TARGET_END
