// Fills the tables of all the boards, the fullest boards first, on all threads.
#pragma once

#include <memory>

#include "block_filler.hpp"

REPRIEVE_TARGET_BEGIN
namespace misses {

template <class V>
class TableFiller {
 public:
  using Filler = BlockFiller<V>;
  using Value = typename V::Value;
  using Vector = typename V::Vector;

  // `floors` has room for `bytes` of values.
  TableFiller(Floors& floors, std::size_t bytes, const Layout::Resolution& resolution,
              const std::vector<Value>& weights, int workers, const DenseLimits& limits)
      : floors_(floors),
        layout_(floors.layout),
        resolution_(resolution),
        limits_(limits),
        units_(std::min(bytes / V::kLanes, Block::kMostStart)),
        chunk_units_(std::min<std::size_t>(units_ / 256 / workers, 1 << 13) * sizeof(Value)) {
    for (int thread = 0; thread < workers; ++thread)
      workers_.push_back(std::make_unique<Worker>(floors, weights, resolution));
  }

  static std::size_t bytes_per_thread(const Layout::Resolution& resolution) {
    return sizeof(Worker) + Filler::scratch_bytes(resolution.most_depth) +
           resolution.most_vectors * sizeof(Vector);
  }

  // Returns the bytes used. Throws OutOfTime, and std::bad_alloc if they do not fit.
  std::size_t run() {
    // A board needs only those with one more letter revealed, which are the next level.
    const std::vector<std::uint32_t>& ends = layout_.boards.level_ends();
    for (std::size_t level = ends.size(); level-- > 0;) {
      const std::uint32_t start = level == 0 ? 0 : ends[level - 1], size = ends[level] - start;
      const auto fill = [&](std::size_t begin, std::size_t end, int thread) {
        for (; begin < end; ++begin) fill_board(std::uint32_t(start + begin), *workers_[thread]);
      };
      // Small boards go in batches, so that the threads keep out of each other's cache lines.
      limits_.share_out(size, 1 + size / 1024, fill, int(workers_.size()));
    }
    return used_ * V::kLanes;
  }

 private:
  struct Worker {
    Worker(const Floors& floors, const std::vector<Value>& weights,
           const Layout::Resolution& resolution)
        : filler(floors, weights, resolution.most_depth),
          miss_vectors((resolution.most_vectors + 1) * sizeof(Vector)) {}

    Filler filler;
    std::vector<Letters> present;  // By block: the letters of its words.
    std::vector<Block> miss_blocks;
    Pages miss_vectors;
    std::size_t next = 0, end = 0;  // The units that it has reserved and not yet used.
  };

  // A miss of a common letter leads to a later block, so they are filled backwards.
  void fill_board(std::uint32_t board, Worker& worker) {
    layout_.find_letters(board, worker.present);
    const Layout::Shape shape = layout_.shapes[board];
    Block* const blocks = floors_.blocks(board);
    worker.miss_blocks.resize(shape.blocks());
    const typename Filler::Misses misses{worker.miss_blocks.data(),
                                         worker.miss_vectors.template as<Vector>()};
    std::uint32_t filled = 0, next_vector = 1;
    for (std::uint32_t index = shape.blocks(); index-- > 0;) {
      const Letters present = worker.present[index];
      Block& miss_block = worker.miss_blocks[index];
      if (present == 0) {  // It reads the first vector of the miss table, which stays 0.
        miss_block = {};
        continue;
      }
      if (const std::uint32_t same = shape.index(~present); same != index) {
        miss_block = worker.miss_blocks[same], blocks[index] = blocks[same];
        continue;
      }
      limits_.threads.check();
      const std::uint32_t rare = layout_.alphabet.rare_of(present);
      const std::uint32_t leaders = layout_.alphabet.leaders(rare, resolution_.depths[board]);
      miss_block = {next_vector, sizeof(Value), rare, leaders};
      worker.filler.fill(board, index, present, misses);
      next_vector += worker.filler.vectors();
      blocks[index] = keep(miss_block, worker);
      ++filled;
    }
    limits_.nodes.fetch_add(filled, std::memory_order_relaxed);
  }

  Block keep(Block block, Worker& worker) {
    const int width = worker.filler.width();
    block.width = width, block.start = 0;
    if (width == 0) return block;
    block.start = reserve(worker.filler.vectors() * width, worker);
    worker.filler.write(floors_.values(block.start), width);
    return block;
  }

  // Small blocks come from a worker's own chunk, so that those of a board lie together.
  std::size_t reserve(std::size_t units, Worker& worker) {
    units += -units % sizeof(Value);  // Keeps the widest vectors aligned.
    if (worker.next + units > worker.end) {
      if (units > chunk_units_ / 16) return reserve(units);
      worker.next = reserve(chunk_units_);
      worker.end = worker.next + chunk_units_;
    }
    return std::exchange(worker.next, worker.next + units);
  }

  std::size_t reserve(std::size_t units) {
    const std::size_t start = used_.fetch_add(units);
    if (start + units > units_) throw std::bad_alloc();
    return start;
  }

  Floors& floors_;
  const Layout& layout_;
  const Layout::Resolution& resolution_;
  const DenseLimits& limits_;
  const std::size_t units_;  // Of one byte for each lane.
  const std::size_t chunk_units_;
  std::atomic<std::size_t> used_{0};
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace misses
REPRIEVE_TARGET_END
