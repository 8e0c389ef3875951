// Where the cost for each subset of a set's own rare letters stands.
//
// The first few of those letters pick a lane, and the *upper* ones a block. Lanes and blocks are
// both in order of their number of letters. A *layer* has the subsets of at most `spare` letters,
// which are thus the first lanes of the first blocks. Only those are stored, with no gaps.
#pragma once

#include "costs.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

// How the lanes of a block relate to each other.
class LaneOrder {
 public:
  LaneOrder() {
    Letters subsets[kLanes];  // By lane.
    int next = 0;
    for (int size = 0; size <= kLaneLetters; ++size) {
      for (Letters letters = 0; letters < kLanes; ++letters)
        if (count(letters) == size) subsets[next] = letters, lane_of_[letters] = next++;
      used_[size] = next;
      within_[size] = Bytes::of([&](int lane) { return lane < next ? 255 : 0; });
    }
    for (Letters some = 0; some < kLanes; ++some) {
      lacking_[some] = Bytes::of([&](int lane) { return subsets[lane] & some ? 0 : 255; });
      with_[some] = Bytes::of([&](int lane) { return lane_of_[subsets[lane] | some]; });
      first_reading_[some] = readings_.size();
      for (Letters more = 0; more < kLanes; more += bit<Letters>(count(some)))
        readings_.push_back(
            Bytes::of([&](int lane) { return lane_of_[pack_bits(subsets[lane], some) | more]; }));
    }
  }

  int lane(Letters letters) const { return lane_of_[letters]; }

  // The lanes of at most `spare` letters: their number, and as a mask.
  int used(int spare) const { return used_[std::min(spare, kLaneLetters)]; }
  const Bytes& within(int spare) const { return within_[std::min(spare, kLaneLetters)]; }

  // The lanes that have missed none of these letters.
  const Bytes& lacking(Letters letters) const { return lacking_[letters]; }
  // For each lane, the one in which these letters are missed too.
  const Bytes& with(Letters letters) const { return with_[letters]; }

  // The lanes to read in a smaller set that has only the lane letters `shared`. Its other lane
  // letters are upper ones here, and there is a reading for each subset of those.
  const Bytes* readings(Letters shared) const { return &readings_[first_reading_[shared]]; }

 private:
  std::uint8_t lane_of_[kLanes];
  int used_[kLaneLetters + 1];
  Bytes within_[kLaneLetters + 1], lacking_[kLanes], with_[kLanes];
  std::size_t first_reading_[kLanes];
  std::vector<Bytes> readings_;
};

struct Block {
  std::uint16_t upper, index;  // Its letters, and its place in the order.
};

static_assert(kMostRareLetters - kLaneLetters <= 16);

using Blocks = Span<Block>;

struct Layer {
  std::uint32_t blocks = 0, blocks_lacking_a_letter = 0, entries = 0;
  std::size_t entries_up_to = 0;       // With those of the layers that have less to spare.
  std::vector<std::uint32_t> offsets;  // By a block's upper letters.
};

// The layers of all sets with the same number of upper letters.
class Shape {
 public:
  Shape(const LaneOrder& order, int upper, int lives)
      : indexes_(bit<std::size_t>(upper)), lacking_(upper) {
    for (int size = 0; size <= lives; ++size)
      for (Letters letters = 0; letters < bit<Letters>(upper); ++letters)
        if (count(letters) == size)
          all_.push_back({std::uint16_t(letters), std::uint16_t(all_.size())});
    for (Block block : all_) indexes_[block.upper] = block.index;
    for (int letter = 0; letter < upper; ++letter)
      for (Block block : all_)
        if (!(block.upper >> letter & 1)) lacking_[letter].push_back(block);
    for (int spare = 0; spare <= lives; ++spare) add_layer(order, upper, spare);
  }

  std::uint32_t index(Letters upper) const { return indexes_[upper]; }
  std::size_t bytes() const {
    return indexes_.size() * (sizeof(std::uint16_t) + layers_.size() * sizeof(std::uint32_t)) +
           all_.size() * sizeof(Block) * (1 + lacking_.size());
  }

  const Layer& layer(int spare) const { return layers_[spare]; }
  const Layer& largest_layer() const { return layers_.back(); }

  // Those of a layer, or only the ones without the upper letter in `lacking`.
  Blocks blocks(const Layer& layer, Letters lacking = 0) const {
    const Block* const first = (lacking ? lacking_[lowest(lacking)] : all_).data();
    return {first, first + (lacking ? layer.blocks_lacking_a_letter : layer.blocks)};
  }

 private:
  void add_layer(const LaneOrder& order, int upper, int spare) {
    Layer layer;
    layer.offsets.resize(bit<std::size_t>(upper));
    for (Block block : all_) {
      const int size = count(Letters{block.upper});
      if (size > spare) break;
      layer.offsets[block.upper] = layer.entries;
      layer.entries += order.used(spare - size);
      ++layer.blocks;
      layer.blocks_lacking_a_letter += !(block.upper & 1);
    }
    layer.entries_up_to = layer.entries + (spare > 0 ? layers_.back().entries_up_to : 0);
    layers_.push_back(std::move(layer));
  }

  std::vector<Block> all_;
  std::vector<std::uint16_t> indexes_;
  std::vector<std::vector<Block>> lacking_;  // By upper letter.
  std::vector<Layer> layers_;
};

class Layout {
 public:
  Layout(int rare_count, int lives) {
    for (int upper = 0; upper <= std::max(rare_count - kLaneLetters, 0); ++upper)
      shapes_.emplace_back(lane_order, upper, lives);
  }

  const LaneOrder lane_order;

  const Shape& shape(Letters own) const { return shapes_[std::max(count(own) - kLaneLetters, 0)]; }
  const Shape& largest_shape() const { return shapes_.back(); }
  std::size_t bytes() const { return 2 * largest_shape().bytes(); }  // Each is half the next.

 private:
  std::vector<Shape> shapes_;
};

}  // namespace wins
REPRIEVE_TARGET_END
