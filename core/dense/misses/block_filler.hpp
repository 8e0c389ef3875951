// Fills one block of a table, a vector at a time.
//
// With W the weight of the words left and V their cost, after the misses m:
//   V(m) = the least, over letters l, of  V(m + l) + W(m + l)  +  the V(m) of each board l reveals.
// The first two terms are kept added up, as the "miss table" of the board in hand. A run of rare
// letters is guessed as one, for the price of its cheapest letter, so V is only a lower bound.
// The worst case is the same with W 1 for any words at all, and the greatest group for the sum.
#pragma once

#include "weigher.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

template <class V>
class BlockFiller : private Weigher<V> {
 public:
  using Base = Weigher<V>;
  using Value = typename V::Value;
  using Bytes = typename V::Bytes;
  using Pairs = typename V::Pairs;
  using Lanes = typename V::Lanes;
  static constexpr bool kWorstCase = V::kWorstCase;
  static constexpr int kLanes = V::kLanes, kLaneLetters = V::kLaneLetters;

  // The miss table of a board. Its blocks count their starts in vectors.
  struct Misses {
    const Block* blocks;
    Lanes* vectors;
  };

  BlockFiller(const Floors& floors, const std::vector<Value>& weights, int most_depth)
      : Base(floors.layout, weights, most_depth),
        floors_(floors),
        with_run_(1 << most_depth),
        scratch_(own_bytes(most_depth)) {
    Lanes* next = scratch_.as<Lanes>();
    const auto take = [&](int depth) { return std::exchange(next, next + row_size(depth)); };
    costs_ = take(most_depth), sum_ = take(most_depth);
    worst_hit_ = take(most_depth);
    for (Lanes*& row : lane_hits_) row = take(most_depth);
    for (int rank = 0; rank < most_depth; ++rank) run_hits_[rank] = take(most_depth - 1);
  }

  static std::size_t scratch_bytes(int depth) {
    return Base::scratch_bytes(depth) + own_bytes(depth);
  }

  // Fills block `index` of the board's miss table, and finds its costs. `present` has the letters
  // of its words. Later blocks must be filled already.
  void fill(std::uint32_t board, std::uint32_t index, Letters present, const Misses& misses) {
    const Block block = misses.blocks[index];
    find_sources(board, present);
    this->index_runs(block);
    this->weigh(board, present);
    for (int vector = 0; vector < size_; ++vector) costs_[vector] = Lanes(weight_[vector] != 0);

    const Source* source = sources_.data();
    for (int letter = 0; letter < kLaneLetters; ++letter)
      add_hits(source, letter, missed_.data(), size_, lane_hits_[letter], false);
    for (int rank = 0; rank < depth_; ++rank) {
      // The vectors in which this run is missed, in order.
      for (int half = 0; half < size_ / 2; ++half)
        with_run_[half] = missed_[half + (half & -(1 << rank)) + (1 << rank)];
      add_hits(source, kLaneLetters + highest(runs_[rank]), with_run_.data(), size_ / 2,
               run_hits_[rank], this->price_run(rank, run_hits_[rank]));
    }
    if (kWorstCase) std::fill_n(worst_hit_, size_, Lanes{});
    const Layout::Shape shape = layout_.shapes[board];
    for (int letter : Members(present & shape.common)) {
      add_hits(source, letter, missed_.data(), size_, sum_, false);
      try_common_letter(misses, misses.blocks[index | shape.index(bit<Letters>(letter))]);
    }
    sweep(misses.vectors + block.start);
  }

  int vectors() const { return size_; }

  // Bytes in each value of the block just filled.
  int width() const {
    Value bits = 0;
    for (int lane = 0; lane < kLanes; ++lane) bits |= all_bits_[lane];
    return bits == 0 ? 0 : width_of(bits);
  }

  void write(char* to, int width) const {
    width == 1 ? narrow<Bytes>(to) : width == 2 ? narrow<Pairs>(to) : narrow<Lanes>(to);
  }

 private:
  using Base::depth_, Base::size_, Base::runs_, Base::missed_, Base::weight_;
  using Base::lanes_without_, Base::layout_;

  static std::size_t own_bytes(int depth) {
    return sizeof(Lanes) * ((3 + kLaneLetters) * row_size(depth) + depth * row_size(depth - 1));
  }

  template <class Stored>
  void narrow(char* to) const {
    const Lanes* const costs = costs_;
    for (int vector = 0, size = size_; vector < size; ++vector)
      reinterpret_cast<Stored*>(to)[vector] = __builtin_convertvector(costs[vector], Stored);
  }

  // The block of a board that a hit leads to.
  struct Source {
    int letter;
    Block block;
  };

  // All are looked up before any is read, so that their cache misses overlap.
  void find_sources(std::uint32_t board, Letters present) {
    const Span<Answer> answers = layout_.boards.answers(board);
    if (sources_.size() <= answers.size()) sources_.resize(answers.size() + 1);
    Source* end = sources_.data();
    for (const Answer& answer : answers) {
      *end = {answer.letter, floors_.block(answer.board, ~present)};
      __builtin_prefetch(floors_.values(end->block.start));
      end += (present >> answer.letter & 1) & (end->block.width != 0);
    }
    end->letter = kMaxLetters;
  }

  // Reads a block with these leaders, for each of the sets of rare letters `missed`.
  template <bool kAdd, class Stored>
  REPRIEVE_INLINE static void gather(const Stored* from, std::uint32_t leaders,
                                     const std::uint32_t* missed, int size, Lanes* to) {
#pragma GCC unroll 4
    for (int vector = 0; vector < size; ++vector) {
      const Lanes lanes = V::widen(from[pack_bits(missed[vector], leaders)]);
      to[vector] = kAdd ? V::join(to[vector], lanes) : lanes;
    }
  }

  template <bool kAdd>
  REPRIEVE_INLINE void gather(Block block, const std::uint32_t* missed, int size, Lanes* to) const {
    const void* const from = floors_.values(block.start);
    if (block.width == 1)
      gather<kAdd>(static_cast<const Bytes*>(from), block.leaders, missed, size, to);
    else if (block.width == 2 || sizeof(Value) == 2)
      gather<kAdd>(static_cast<const Pairs*>(from), block.leaders, missed, size, to);
    else
      gather<kAdd>(static_cast<const Lanes*>(from), block.leaders, missed, size, to);
  }

  // Sums the sources of the letters up to `last` into `to`.
  void add_hits(const Source*& source, int last, const std::uint32_t* missed, int size, Lanes* to,
                bool started) const {
    for (; source->letter <= last; ++source) {
      started ? gather<true>(source->block, missed, size, to)
              : gather<false>(source->block, missed, size, to);
      started = true;
    }
    if (!started) std::fill_n(to, size, Lanes{});
  }

  // Its hits are in `sum_`, and its miss leads to the block `after`.
  void try_common_letter(const Misses& misses, Block after) {
    const Lanes *const from = misses.vectors + after.start, *const hits = sum_;
    Lanes *const costs = costs_, *const worst = worst_hit_;
    const std::uint32_t* const missed = missed_.data();
    for (int vector = 0, size = size_; vector < size; ++vector) {
      const Lanes miss = from[pack_bits(missed[vector], after.leaders)];
      costs[vector] = V::least(costs[vector], V::join(miss, hits[vector]));
      if (kWorstCase) worst[vector] = V::most(worst[vector], hits[vector]);
    }
  }

  // The worst case is no better than that of any group. A run alone would lose sight of that.
  REPRIEVE_INLINE Lanes worst_hit(int vector) const {
    Lanes worst = worst_hit_[vector];
    for (int letter = 0; letter < kLaneLetters; ++letter)
      worst = V::most(worst, lane_hits_[letter][vector] & lanes_without_[1 << letter]);
    for (int rank : Members(std::uint32_t(size_ - 1 - vector)))
      worst = V::most(worst, run_hits_[rank][without_bit(vector, rank)]);
    return worst;
  }

  // Tries the runs and the lane letters, whose misses lead to this same block.
  void sweep(Lanes* misses) {
    Lanes all_bits{};
    for (int vector = size_ - 1; vector >= 0; --vector) {
      Lanes cost = costs_[vector];
      for (int rank : Members(std::uint32_t(size_ - 1 - vector)))
        cost = V::least(
            cost, V::join(misses[vector | 1 << rank], run_hits_[rank][without_bit(vector, rank)]));
      cost = try_lane_letters(cost, vector, std::make_index_sequence<kLaneLetters>());
      if (kWorstCase) cost = V::most(cost, worst_hit(vector));
      costs_[vector] = cost;
      misses[vector] = V::add(cost, weight_[vector]);
      all_bits |= cost;
    }
    all_bits_ = all_bits;
  }

  template <std::size_t... kLetter>
  REPRIEVE_INLINE Lanes try_lane_letters(Lanes cost, int vector,
                                         std::index_sequence<kLetter...>) const {
    const Lanes missed[] = {V::template after_miss<kLetter>(weight_[vector]) &
                            lanes_without_[1 << kLetter]...};
    const Lanes hits[] = {lane_hits_[kLetter][vector] & lanes_without_[1 << kLetter]...};
    // The lane letters may be guessed in any order, and every order is a subsequence of this one.
    for (int round = 1; round < kLaneLetters; ++round)
      ((cost = try_lane_letter<kLetter>(cost, missed[kLetter], hits[kLetter])), ...);
    return try_lane_letter<0>(cost, missed[0], hits[0]);
  }

  // The sum is capped, as a lane that no letter has reached yet holds the greatest value.
  template <int kLetter>
  static REPRIEVE_INLINE Lanes try_lane_letter(Lanes cost, Lanes missed, Lanes hits) {
    const Lanes sum = V::add_capped(V::template after_miss<kLetter>(cost),
                                    kWorstCase ? missed : V::add(missed, hits));
    return V::least(cost, kWorstCase ? V::join(sum, hits) : sum);
  }

  const Floors& floors_;
  std::vector<Source> sources_;
  std::vector<std::uint32_t> with_run_;  // Rare letters missed, by vector.

  alignas(V::kVectorBytes) Lanes all_bits_;
  Pages scratch_;  // Holds these rows. Those of runs are half as long.
  Lanes *costs_, *sum_, *worst_hit_, *lane_hits_[kLaneLetters];
  Lanes* run_hits_[Layout::kMostDepth];
};

}  // namespace misses
REPRIEVE_TARGET_END
