// Finds the runs of a block, and what the words left weigh in each of its entries.
#pragma once

#include "floors.hpp"
#include "lanes.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

// A row of scratch space. One vector more keeps the rows out of each other's sets in the cache.
REPRIEVE_INLINE std::size_t row_size(int depth) { return bit<std::size_t>(depth) + 1; }

REPRIEVE_INLINE int without_bit(int index, int rank) {
  return (index >> 1 & -(1 << rank)) | (index & ((1 << rank) - 1));
}

template <class V>
class Weigher {
 protected:
  using Value = typename V::Value;
  using Lanes = typename V::Lanes;

  Weigher(const Layout& layout, const std::vector<Value>& weights, int most_depth)
      : layout_(layout),
        missed_(1 << most_depth),
        weights_(weights),
        rows_(scratch_bytes(most_depth)) {
    weight_ = rows_.as<Lanes>();
    for (int letter = 0; letter < Alphabet::kMostRare; ++letter)
      held_[letter] = weight_ + row_size(most_depth) + letter * row_size(most_depth - 1);
    for (int letters = 0; letters < V::kLanes; ++letters)
      for (int lane = 0; lane < V::kLanes; ++lane)
        lanes_without_[letters][lane] = lane & letters ? 0 : Value(~0u);
  }

  static std::size_t scratch_bytes(int depth) {
    return sizeof(Lanes) * (row_size(depth) + Alphabet::kMostRare * row_size(depth - 1));
  }

  void index_runs(Block block) {
    depth_ = 0, size_ = 1, merged_ = 0;
    missed_[0] = 0;
    for (int leader : Members(std::uint32_t{block.leaders})) {
      const std::uint32_t run = runs_[depth_] = run_of(leader, block.leaders, block.rare);
      for (int vector = 0; vector < size_; ++vector)
        missed_[size_ + vector] = missed_[vector] | run;
      for (int letter : Members(run)) rank_[letter] = depth_;
      if (!V::kWorstCase && run & (run - 1)) merged_ |= run;
      ++depth_, size_ *= 2;
    }
  }

  // Finds the weight of all the words, and starts on that of each letter that shares a run.
  void weigh(std::uint32_t board, Letters present) {
    const Span<Candidate> all = layout_.boards.candidates(board);
    if (left_.size() < all.size()) left_.resize(all.size());
    Candidate* end = left_.data();
    for (const Candidate& candidate : all) *end = candidate, end += !(candidate.hidden & ~present);

    std::fill_n(weight_, size_, Lanes{});
    for (int letter : Members(merged_)) std::fill_n(held_[letter], size_ / 2, Lanes{});
    for (const Candidate* candidate = left_.data(); candidate != end; ++candidate) {
      // The word is in the vector with every other run missed, and so in its subsets.
      const std::uint32_t rare = layout_.alphabet.rare_of(candidate->hidden);
      int vector = size_ - 1;
      for (int letter : Members(rare)) vector &= ~(1 << rank_[letter]);
      const Lanes weight =
          lanes_without_[candidate->hidden % V::kLanes] & weights_[candidate->word];
      weight_[vector] = V::join(weight_[vector], weight);
      for (int letter : Members(rare & merged_))
        held_[letter][without_bit(vector, rank_[letter])] += weight;
    }
    add_supersets(weight_, size_);
    if constexpr (V::kWorstCase)
      for (int vector = 0; vector < size_; ++vector)
        weight_[vector] = V::least(weight_[vector], Lanes{} + 1);
  }

  // The miss table charges only the words that lack a whole run, but any one letter of it misses
  // more. Writes the least such excess, and returns whether there is one.
  bool price_run(int rank, Lanes* to) {
    if (!(runs_[rank] & merged_)) return false;
    const int halves = size_ / 2, run = 1 << rank;
    for (int letter : Members(runs_[rank])) add_supersets(held_[letter], halves);
    for (int half = 0; half < halves; ++half) {
      Lanes held{};
      for (int letter : Members(runs_[rank])) held = V::most(held, held_[letter][half]);
      const int vector = half + (half & -run);
      to[half] = weight_[vector] - weight_[vector + run] - held;
    }
    return true;
  }

  const Layout& layout_;
  int depth_ = 0, size_ = 0;                // The runs of the block in hand, and its vectors.
  std::uint32_t runs_[Layout::kMostDepth];  // The letters of each.
  std::vector<std::uint32_t> missed_;       // Rare letters, by vector.
  Lanes* weight_;                           // By vector.
  alignas(V::kVectorBytes) Lanes lanes_without_[V::kLanes];  // All ones where none is missed.

 private:
  // Adds to each vector those in which more is missed.
  static void add_supersets(Lanes* vectors, int size) {
    for (int step = 1; step < size; step *= 2)
      for (int start = 0; start < size; start += 2 * step)
        for (int vector = start; vector < start + step; ++vector)
          vectors[vector] += vectors[vector + step];
  }

  const std::vector<Value>& weights_;
  std::vector<Candidate> left_;
  std::uint32_t merged_ = 0;       // The rare letters that need a weight of their own.
  int rank_[Alphabet::kMostRare];  // The run of each letter.
  Pages rows_;
  Lanes* held_[Alphabet::kMostRare];  // Those weights, by the vectors in which their run is left.
};

}  // namespace misses
REPRIEVE_TARGET_END
