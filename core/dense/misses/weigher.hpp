// What a miss costs in each entry of a block: the weight of the words that are left.
#pragma once

#include "floors.hpp"
#include "support/simd.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

// How the tables count. A vector has a value for each set of lane letters missed.
template <class Number, bool kIsWorstCase, int kLaneCount>
struct Arithmetic {
  using Value = Number;
  using Vector = Simd<Value, kLaneCount>;
  static constexpr bool kWorstCase = kIsWorstCase;
  static constexpr int kLanes = kLaneCount, kLaneLetters = __builtin_ctz(kLanes);

  // Sums of two bytes stop at their greatest. Wider values are scaled so that they cannot overflow.
  static REPRIEVE_INLINE Vector add(const Vector& one, const Vector& other) {
    return sizeof(Value) == 2 && !kWorstCase ? one.plus_capped(other) : one + other;
  }

  // The cost of two groups of one guess together.
  static REPRIEVE_INLINE Vector join(const Vector& one, const Vector& other) {
    return kWorstCase ? one.max(other) : add(one, other);
  }
};

// A row of scratch space. One vector more keeps the rows out of each other's sets in the cache.
REPRIEVE_INLINE std::size_t row_size(int depth) { return bit<std::size_t>(depth) + 1; }

// Bit r of a vector's index says that the run of rank r is missed. A *half row* has only the
// vectors in which one run is not missed. These two go from an index to that of a half row and
// back.
REPRIEVE_INLINE int to_half(int vector, int rank) {
  return (vector >> 1 & -(1 << rank)) | (vector & ((1 << rank) - 1));
}
REPRIEVE_INLINE int from_half(int half, int rank) { return half + (half & -(1 << rank)); }

template <class V>
class Weigher {
 public:
  using Value = typename V::Value;
  using Vector = typename V::Vector;

  Weigher(const Layout& layout, const std::vector<Value>& weights, int most_depth)
      : missed(1 << most_depth),
        layout_(layout),
        weights_(weights),
        rows_(scratch_bytes(most_depth)) {
    weight = rows_.as<Vector>();
    for (int letter = 0; letter < Alphabet::kMostRare; ++letter)
      held_[letter] = weight + row_size(most_depth) + letter * row_size(most_depth - 1);
    for (int letters = 0; letters < V::kLanes; ++letters)
      lacking[letters] = Vector::of([&](int lane) { return lane & letters ? 0 : ~0u; });
  }

  static std::size_t scratch_bytes(int depth) {
    return sizeof(Vector) * (row_size(depth) + Alphabet::kMostRare * row_size(depth - 1));
  }

  // The block that was weighed last.
  int depth = 0, size = 0;                 // Its runs, and its vectors.
  std::uint32_t runs[Layout::kMostDepth];  // The letters of each run, by rank.
  std::vector<std::uint32_t> missed;       // The rare letters that are missed, by vector.
  Vector* weight;                          // By vector.

  Vector lacking[V::kLanes];  // By lane letters: all ones in the lanes that have missed none.

  // Then: each entry of `weight` is that of the words that hold none of the letters which the entry
  // has missed. For the worst case it is 1 if there are any. `present` has the block's letters.
  void weigh(std::uint32_t board, Block block, Letters present) {
    find_runs(block);
    const Span<Candidate> all = layout_.boards.candidates(board);
    if (left_.size() < all.size()) left_.resize(all.size());
    Candidate* end = left_.data();
    for (const Candidate& candidate : all) *end = candidate, end += !(candidate.hidden & ~present);

    std::fill_n(weight, size, Vector{});
    for (int letter : Members(merged_)) std::fill_n(held_[letter], size / 2, Vector{});
    for (const Candidate* candidate = left_.data(); candidate != end; ++candidate) {
      // A word goes into the entry that has missed every run that it lacks. It belongs to the
      // entries that have missed fewer too, which `add_supersets` sees to.
      const std::uint32_t rare = layout_.alphabet.rare_of(candidate->hidden);
      int vector = size - 1;
      for (int letter : Members(rare)) vector &= ~(1 << rank_[letter]);
      const Vector own =
          lacking[candidate->hidden % V::kLanes] & Vector::all(weights_[candidate->word]);
      weight[vector] = V::join(weight[vector], own);
      for (int letter : Members(rare & merged_)) {
        Vector& held = held_[letter][to_half(vector, rank_[letter])];
        held = held + own;
      }
    }
    add_supersets(weight, size);
    if constexpr (V::kWorstCase)
      for (int vector = 0; vector < size; ++vector)
        weight[vector] = weight[vector].min(Vector::all(1));
  }

  // The miss of a run g is charged W(m + g), but a real guess of its letter d pays W(m + d), which
  // is more. Writes the least such excess as a half row, and returns whether the run has one.
  bool price_run(int rank, Vector* to) {
    if (!(runs[rank] & merged_)) return false;
    const int halves = size / 2;
    for (int letter : Members(runs[rank])) add_supersets(held_[letter], halves);
    for (int half = 0; half < halves; ++half) {
      Vector held{};
      for (int letter : Members(runs[rank])) held = held.max(held_[letter][half]);
      const int vector = from_half(half, rank);
      to[half] = weight[vector] - held - weight[vector + (1 << rank)];
    }
    return true;
  }

 private:
  void find_runs(Block block) {
    depth = 0, size = 1, merged_ = 0;
    missed[0] = 0;
    for (int leader : Members(block.leaders)) {
      const std::uint32_t run = runs[depth] = run_of(leader, block.leaders, block.rare);
      for (int vector = 0; vector < size; ++vector) missed[size + vector] = missed[vector] | run;
      for (int letter : Members(run)) rank_[letter] = depth;
      if (!V::kWorstCase && run & (run - 1)) merged_ |= run;
      ++depth, size *= 2;
    }
  }

  // Adds to each vector those in which more is missed.
  static void add_supersets(Vector* vectors, int size) {
    for (int step = 1; step < size; step *= 2)
      for (int start = 0; start < size; start += 2 * step)
        for (int vector = start; vector < start + step; ++vector)
          vectors[vector] = vectors[vector] + vectors[vector + step];
  }

  const Layout& layout_;
  const std::vector<Value>& weights_;
  std::vector<Candidate> left_;
  std::uint32_t merged_ = 0;       // The rare letters that share a run, and so need a price.
  int rank_[Alphabet::kMostRare];  // The run of each letter.
  Pages rows_;
  Vector* held_[Alphabet::kMostRare];  // For each such letter, a half row: the words that hold it.
};

}  // namespace misses
REPRIEVE_TARGET_END
