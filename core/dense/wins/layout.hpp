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
    Rare subsets[kLanes];  // By lane.
    int next = 0;
    for (int size = 0; size <= kLaneLetters; ++size) {
      for (Rare letters = 0; letters < kLanes; ++letters)
        if (count(letters) == size) subsets[next] = letters, lane_of_[letters] = next++;
      used_[size] = next;
      within_[size] = Bytes::of([&](int lane) { return lane < next ? 255 : 0; });
    }
    for (Rare some = 0; some < kLanes; ++some) {
      lacking_[some] = Bytes::of([&](int lane) { return subsets[lane] & some ? 0 : 255; });
      with_[some] = Bytes::of([&](int lane) { return lane_of_[subsets[lane] | some]; });
      first_reading_[some] = readings_.size();
      for (Rare more = 0; more < kLanes; more += bit<Rare>(count(some)))
        readings_.push_back(
            Bytes::of([&](int lane) { return lane_of_[pack_bits(subsets[lane], some) | more]; }));
    }
  }

  int lane(Rare letters) const { return lane_of_[letters]; }

  // The lanes of at most `spare` letters: their number, and as a mask.
  int used(int spare) const { return used_[std::min(spare, kLaneLetters)]; }
  const Bytes& within(int spare) const { return within_[std::min(spare, kLaneLetters)]; }

  // The lanes that have missed none of these letters.
  const Bytes& lacking(Rare letters) const { return lacking_[letters]; }
  // For each lane, the one in which these letters are missed too.
  const Bytes& with(Rare letters) const { return with_[letters]; }

  // The lanes to read in a smaller set that has only the lane letters `shared`. Its other lane
  // letters are upper ones here, and there is a reading for each subset of those.
  const Bytes* readings(Rare shared) const { return &readings_[first_reading_[shared]]; }

 private:
  std::uint8_t lane_of_[kLanes];
  int used_[kLaneLetters + 1];
  Bytes within_[kLaneLetters + 1], lacking_[kLanes], with_[kLanes];
  std::size_t first_reading_[kLanes];
  std::vector<Bytes> readings_;
};

struct Block {
  Rare upper;
  std::uint32_t index;  // Its place in the order.
};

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
      : indexes_(bit<std::size_t>(upper)), lacking_(upper), with_(upper) {
    all_.push_back({0, 0});
    for (std::uint32_t at = 0; at < all_.size() && count(all_[at].upper) < lives; ++at)
      for (int letter = 0; letter < lowest(all_[at].upper | bit<Rare>(upper)); ++letter)
        all_.push_back({all_[at].upper | bit<Rare>(letter), std::uint32_t(all_.size())});
    for (Block block : all_) indexes_[block.upper] = block.index;
    for (int letter = 0; letter < upper; ++letter)
      for (Block block : all_)
        if (!(block.upper >> letter & 1) && count(block.upper) < lives) {
          lacking_[letter].push_back(block);
          with_[letter].push_back(index(block.upper | bit<Rare>(letter)));
        }
    for (int spare = 0; spare <= lives; ++spare) add_layer(order, upper, spare);
  }

  std::uint32_t index(Rare upper) const { return indexes_[upper]; }

  static std::size_t most_bytes(int upper, int lives) {
    double bytes = double((lives + 2) * sizeof(std::uint32_t) << upper), blocks = 1;
    for (int size = 0; size <= std::min(lives, upper);
         blocks *= double(upper - size) / (size + 1), ++size)
      bytes += 1.5 * blocks * (sizeof(Block) + size * (sizeof(Block) + sizeof(std::uint32_t)));
    return std::size_t(bytes);
  }

  const Layer& layer(int spare) const { return layers_[spare]; }
  const Layer& largest_layer() const { return layers_.back(); }

  // Those of a layer, or only the ones without the upper letter in `lacking`. Those are not kept
  // for the largest layer.
  Blocks blocks(const Layer& layer, Rare lacking = 0) const {
    const Block* const first = (lacking ? lacking_[lowest(lacking)] : all_).data();
    return {first, first + (lacking ? layer.blocks_lacking_a_letter : layer.blocks)};
  }

  // For each of the blocks that lack an upper letter, the index of the one that has it too.
  const std::uint32_t* with(int letter) const { return with_[letter].data(); }

 private:
  void add_layer(const LaneOrder& order, int upper, int spare) {
    Layer layer;
    layer.offsets.resize(bit<std::size_t>(upper));
    for (Block block : all_) {
      const int size = count(block.upper);
      if (size > spare) break;
      layer.offsets[block.upper] = layer.entries;
      layer.entries += order.used(spare - size);
      ++layer.blocks;
      layer.blocks_lacking_a_letter += !(block.upper & 1);
    }
    layer.entries_up_to = layer.entries + (spare > 0 ? layers_.back().entries_up_to : 0);
    layers_.push_back(std::move(layer));
  }

  PagedVector<Block> all_;
  std::vector<std::uint32_t> indexes_;
  std::vector<PagedVector<Block>> lacking_;  // These two are by upper letter.
  std::vector<PagedVector<std::uint32_t>> with_;
  std::vector<Layer> layers_;
};

class Layout {
 public:
  Layout(int rare_count, int lives) : rare(bit<Rare>(rare_count) - 1) {
    for (int upper = 0; upper <= std::max(rare_count - kLaneLetters, 0); ++upper)
      shapes_.emplace_back(lane_order, upper, lives);
  }

  const Rare rare;
  const LaneOrder lane_order;

  const Shape& shape(Rare own) const { return shapes_[std::max(count(own) - kLaneLetters, 0)]; }
  const Shape& largest_shape() const { return shapes_.back(); }

  static std::size_t most_bytes(int rare_count, int lives) {  // Each shape is half the next.
    return 2 * Shape::most_bytes(std::max(rare_count - kLaneLetters, 0), lives);
  }

 private:
  std::vector<Shape> shapes_;
};

}  // namespace wins
REPRIEVE_TARGET_END
