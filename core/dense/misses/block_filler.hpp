// Fills one block of a table, a vector at a time.
//
// With W the weight of the words left and V their cost, after the misses m:
//   V(m) = the least, over letters l, of  V(m + l) + W(m + l)  +  the V(m) of each board l reveals.
// The first two terms are kept added up, as the *miss table* of the board in hand.
//
// A run g is guessed as one letter. A guess of any letter d of it costs at least
//   V(m + g) + W(m + d)  +  the V(m + g) of each board that a letter of g reveals,
// which is that guess with the rest of g free, and without the words that hold two letters of g.
// The table takes the cheapest d. So by induction no entry is above the true cost.
//
// The worst case is the same with W 1 for any words at all, and the greatest group for the sum.
#pragma once

#include "weigher.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

template <class V>
class BlockFiller {
 public:
  using Value = typename V::Value;
  using Vector = typename V::Vector;
  static constexpr bool kWorstCase = V::kWorstCase;
  static constexpr int kLanes = V::kLanes, kLaneLetters = V::kLaneLetters;

  // The miss table of a board. Its blocks count their starts in vectors.
  struct Misses {
    const Block* blocks;
    Vector* vectors;
  };

  BlockFiller(const Floors& floors, const std::vector<Value>& weights, int most_depth)
      : floors_(floors),
        weigher_(floors.layout, weights, most_depth),
        with_run_(1 << most_depth),
        scratch_(own_bytes(most_depth)) {
    Vector* next = scratch_.as<Vector>();
    const auto take = [&](int depth) { return std::exchange(next, next + row_size(depth)); };
    costs_ = take(most_depth), sum_ = take(most_depth);
    worst_hit_ = take(most_depth);
    for (Vector*& row : lane_hits_) row = take(most_depth);
    for (int rank = 0; rank < most_depth; ++rank) run_hits_[rank] = take(most_depth - 1);
  }

  static std::size_t scratch_bytes(int depth) {
    return Weigher<V>::scratch_bytes(depth) + own_bytes(depth);
  }

  // Given: the boards that hits lead to, and the later blocks of this board's miss table. Each has
  // an entry for every set of this block's runs, as its own runs lie within them.
  // Then: `costs_` has V for block `index`, and the miss table V + W. `present` has its letters.
  void fill(std::uint32_t board, std::uint32_t index, Letters present, const Misses& misses) {
    const Block block = misses.blocks[index];
    find_sources(board, present);
    weigher_.weigh(board, block, present);
    const int size = weigher_.size;
    const std::uint32_t* const missed = weigher_.missed.data();
    // An entry with no words costs 0. The others start at the greatest value, and only fall.
    for (int vector = 0; vector < size; ++vector)
      costs_[vector] = ~weigher_.weight[vector].where_equal({});

    const Source* source = sources_.data();
    for (int letter = 0; letter < kLaneLetters; ++letter)
      add_hits(source, letter, missed, size, lane_hits_[letter], false);
    for (int rank = 0; rank < weigher_.depth; ++rank) {
      for (int half = 0; half < size / 2; ++half)
        with_run_[half] = missed[from_half(half, rank) + (1 << rank)];
      add_hits(source, kLaneLetters + highest(weigher_.runs[rank]), with_run_.data(), size / 2,
               run_hits_[rank], weigher_.price_run(rank, run_hits_[rank]));
    }
    if (kWorstCase) std::fill_n(worst_hit_, size, Vector{});
    const Layout::Shape shape = floors_.layout.shapes[board];
    for (int letter : Members(present & shape.letters())) {
      add_hits(source, letter, missed, size, sum_, false);
      try_common_letter(misses, misses.blocks[index | shape.index(bit<Letters>(letter))]);
    }
    sweep(misses.vectors + block.start);
  }

  int vectors() const { return weigher_.size; }

  // Bytes in each value of the block just filled.
  int width() const {
    const Value bits = all_bits_.greatest();
    return bits == 0 ? 0 : width_of(bits);
  }

  void write(char* to, int width) const {
    width == 1 ? write<std::uint8_t>(to) : width == 2 ? write<std::uint16_t>(to) : write<Value>(to);
  }

 private:
  static std::size_t own_bytes(int depth) {
    return sizeof(Vector) * ((3 + kLaneLetters) * row_size(depth) + depth * row_size(depth - 1));
  }

  template <class Narrow>
  void write(char* to) const {
    const Vector* const costs = costs_;
    for (int vector = 0, size = weigher_.size; vector < size; ++vector)
      costs[vector].template store<Narrow>(to + vector * kLanes * sizeof(Narrow));
  }

  // The block of a board that a hit leads to.
  struct Source {
    int letter;
    Block block;
  };

  struct Wanted {
    int letter;
    const Block* block;
  };

  // All are looked up before any is read, so that their cache misses overlap.
  void find_sources(std::uint32_t board, Letters present) {
    const Span<Answer> answers = floors_.layout.boards.answers(board);
    if (sources_.size() <= answers.size()) sources_.resize(answers.size() + 1);
    if (wanted_.size() <= answers.size()) wanted_.resize(answers.size() + 1);
    Wanted* last = wanted_.data();
    for (const Answer& answer : answers) {
      *last = {answer.letter, &floors_.block(answer.board, ~present)};
      __builtin_prefetch(last->block);
      last += present >> answer.letter & 1;
    }
    Source* end = sources_.data();
    for (const Wanted* wanted = wanted_.data(); wanted < last; ++wanted) {
      const Block& block = *wanted->block;
      end->letter = wanted->letter, end->block = block;
      __builtin_prefetch(floors_.values(block.start));
      end += block.width != 0;
    }
    end->letter = kMaxLetters;
  }

  // Reads a block with these leaders, for each of the sets of rare letters `missed`.
  template <bool kAdd, class Narrow>
  REPRIEVE_INLINE static void gather(const char* from, std::uint32_t leaders,
                                     const std::uint32_t* missed, int size, Vector* to) {
    const BitPacker<2> low(leaders);
    const BitPacker<> packed(leaders);
    const auto read = [&](int vector, std::size_t index) REPRIEVE_TARGET {
      const auto costs = Vector::template load<Narrow>(from + index * kLanes * sizeof(Narrow));
      // GCC would take an assignment of what was just loaded through the stack.
      (kAdd ? V::join(to[vector], costs) : costs).store(to + vector);
    };
    if (REPRIEVE_AVX2 || leaders >> 16) {
#pragma GCC unroll 4
      for (int vector = 0; vector < size; ++vector) read(vector, packed(missed[vector]));
    } else {
      for (int vector = 0; vector < size; ++vector) read(vector, low(missed[vector]));
    }
  }

  template <bool kAdd>
  REPRIEVE_INLINE void gather(Block block, const std::uint32_t* missed, int size,
                              Vector* to) const {
    const char* const from = floors_.values(block.start);
    if (block.width == 1)
      gather<kAdd, std::uint8_t>(from, block.leaders, missed, size, to);
    else if (block.width == 2 || sizeof(Value) == 2)
      gather<kAdd, std::uint16_t>(from, block.leaders, missed, size, to);
    else
      gather<kAdd, Value>(from, block.leaders, missed, size, to);
  }

  // Sums the sources of the letters up to `last` into `to`.
  void add_hits(const Source*& source, int last, const std::uint32_t* missed, int size, Vector* to,
                bool started) const {
    for (; source->letter <= last; ++source) {
      started ? gather<true>(source->block, missed, size, to)
              : gather<false>(source->block, missed, size, to);
      started = true;
    }
    if (!started) std::fill_n(to, size, Vector{});
  }

  // Its hits are in `sum_`, and its miss leads to the block `after`.
  void try_common_letter(const Misses& misses, Block after) {
    const Vector *const from = misses.vectors + after.start, *const hits = sum_;
    Vector *const costs = costs_, *const worst = worst_hit_;
    const std::uint32_t* const missed = weigher_.missed.data();
    const BitPacker<> packed(after.leaders);
    for (int vector = 0, size = weigher_.size; vector < size; ++vector) {
      const Vector& miss = from[packed(missed[vector])];
      costs[vector] = costs[vector].min(V::join(miss, hits[vector]));
      if (kWorstCase) worst[vector] = worst[vector].max(hits[vector]);
    }
  }

  // The worst case is no better than that of any group. A run alone would lose sight of that.
  REPRIEVE_INLINE Vector worst_hit(int vector) const {
    Vector worst = worst_hit_[vector];
    for (int letter = 0; letter < kLaneLetters; ++letter)
      worst = worst.max(lane_hits_[letter][vector] & weigher_.lacking[1 << letter]);
    for (int rank : Members(std::uint32_t(weigher_.size - 1 - vector)))
      worst = worst.max(run_hits_[rank][to_half(vector, rank)]);
    return worst;
  }

  // Tries the runs and the lane letters, whose misses lead to this same block. A missed run leads
  // to a later vector, so going backwards finds that one final.
  void sweep(Vector* misses) {
    Vector all_bits{};
    for (int vector = weigher_.size - 1; vector >= 0; --vector) {
      Vector cost = costs_[vector];
      for (int rank : Members(std::uint32_t(weigher_.size - 1 - vector)))
        cost =
            cost.min(V::join(misses[vector | 1 << rank], run_hits_[rank][to_half(vector, rank)]));
      cost = try_lane_letters(cost, vector, std::make_index_sequence<kLaneLetters>());
      if (kWorstCase) cost = cost.max(worst_hit(vector));
      costs_[vector] = cost;
      misses[vector] = V::add(cost, weigher_.weight[vector]);
      all_bits = all_bits | cost;
    }
    all_bits_ = all_bits;
  }

  template <std::size_t... kLetter>
  REPRIEVE_INLINE Vector try_lane_letters(Vector cost, int vector,
                                          std::index_sequence<kLetter...>) const {
    const Vector missed[] = {weigher_.weight[vector].template with_bit<1 << kLetter>() &
                             weigher_.lacking[1 << kLetter]...};
    const Vector hits[] = {lane_hits_[kLetter][vector] & weigher_.lacking[1 << kLetter]...};
    // The lane letters may be guessed in any order, and every order is a subsequence of this one.
    for (int round = 1; round < kLaneLetters; ++round)
      ((cost = try_lane_letter<kLetter>(cost, missed[kLetter], hits[kLetter])), ...);
    return try_lane_letter<0>(cost, missed[0], hits[0]);
  }

  // The sum is capped, as a lane that no letter has reached yet holds the greatest value.
  template <int kLetter>
  static REPRIEVE_INLINE Vector try_lane_letter(const Vector& cost, const Vector& missed,
                                                const Vector& hits) {
    const Vector sum = cost.template with_bit<1 << kLetter>().plus_capped(
        kWorstCase ? missed : V::add(missed, hits));
    return cost.min(kWorstCase ? V::join(sum, hits) : sum);
  }

  const Floors& floors_;
  Weigher<V> weigher_;
  std::vector<Wanted> wanted_;
  std::vector<Source> sources_;
  std::vector<std::uint32_t> with_run_;  // A half row: the letters missed once its run is too.

  Vector all_bits_;  // Those of any cost of the block.
  Pages scratch_;    // Holds these rows. Those of runs are half rows, and include the price.
  Vector *costs_, *sum_, *worst_hit_, *lane_hits_[kLaneLetters];
  Vector* run_hits_[Layout::kMostDepth];
};

}  // namespace misses
REPRIEVE_TARGET_END
