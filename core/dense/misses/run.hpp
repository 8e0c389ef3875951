// Fewest misses and the worst case for short words, by dynamic programming over every board and set
// of misses. The search's bounds are too weak there, and a table entry costs far less than a node.
#pragma once

#include <memory>
#include <utility>

#include "block.hpp"
#include "support/crew.hpp"

REPRIEVE_TARGET_BEGIN

template <class Value, bool kWorstCase = false>
class DenseRun {
 public:
  using Filler = BlockFiller<Value, kWorstCase>;
  using Block = DenseValues::Block;
  using Board = DenseValues::Board;

  DenseRun(const Problem& problem, const DenseLimits& limits)
      : problem_(problem),
        limits_(limits),
        tables_(std::make_unique<DenseValues>(problem, Filler::kLaneLetters)) {}

  // Returns nothing if time or memory runs out.
  std::unique_ptr<DenseValues> run() {
    if (!allocate()) return nullptr;
    // A board needs those with one more letter revealed, which come after it.
    const std::vector<Board>& boards = tables_->boards;
    for (std::size_t end = boards.size(), start = end; end > 1; end = start) {
      while (count(boards[start - 1].revealed) == count(boards[end - 1].revealed)) --start;
      std::vector<const Board*> level;
      for (std::size_t index = start; index < end; ++index) level.push_back(&boards[index]);
      std::sort(level.begin(), level.end(), [](const Board* one, const Board* other) {
        return one->words.size() > other->words.size();
      });
      if (!share(level.size(), [&](std::size_t index, int thread) {
            fill_board(*level[index], *workers_[thread]);
          }))
        return nullptr;
    }
    return fill_blank_board() ? std::move(tables_) : nullptr;
  }

 private:
  struct Worker {
    Worker(const DenseValues& tables, const Problem& problem) : filler(tables, problem.weights) {}

    Filler filler;
    std::vector<std::uint32_t> present;  // By block: the letters of its words.
    std::vector<Block> miss_blocks;
    Pages miss_vectors;
    std::size_t next = 0, end = 0;  // The units that it has reserved and not yet used.
  };

  static std::size_t miss_table_bytes(const Board& board) {
    return board.blocks() * Filler::kMostVectors * kVectorBytes;
  }

  bool allocate() {
    constexpr std::size_t kBoardBytes = 256, kMostUnits = 0xFFFFFFFF;
    const std::size_t index_bytes = tables_->block_count * sizeof(Block);
    // The blank board has every letter, so no miss table is larger than its own.
    const std::size_t worker_bytes = miss_table_bytes(tables_->boards[0]) + sizeof(Worker);
    const std::size_t fixed = index_bytes + tables_->boards.size() * kBoardBytes;
    if (fixed + worker_bytes >= limits_.bytes) return false;
    const std::size_t threads = std::clamp<std::size_t>((limits_.bytes - fixed) / 8 / worker_bytes,
                                                        1, limits_.crew.threads());
    const std::size_t most =
        tables_->block_count * Filler::kMostVectors * kVectorBytes / DenseValues::kUnit +
        threads * kChunkUnits;
    units_ = std::min({(limits_.bytes - fixed - threads * worker_bytes) / DenseValues::kUnit,
                       2 * most, kMostUnits});
    if (units_ == 0) return false;
    tables_->blocks = Pages(index_bytes);
    tables_->values = Pages(units_ * DenseValues::kUnit);
    while (workers_.size() < threads) {
      workers_.push_back(std::make_unique<Worker>(*tables_, problem_));
      workers_.back()->miss_vectors = Pages(miss_table_bytes(tables_->boards[0]));
    }
    return true;
  }

  bool share(std::size_t tasks, const std::function<void(std::size_t, int)>& work) {
    return limits_.crew.for_each(tasks, work, limits_.deadline, limits_.poll, int(workers_.size()));
  }

  void fill_board(const Board& board, Worker& worker) {
    lay_out(board, worker);
    for (std::size_t index = board.blocks(); index-- > 0;)
      fill_block(board, std::uint32_t(index), worker, worker);
  }

  // It is alone on its level, so its blocks are shared out: those with equally many misses at once.
  bool fill_blank_board() {
    const Board& board = tables_->boards[0];
    lay_out(board, *workers_[0]);
    for (int misses = count(board.high); misses >= 0; --misses) {
      std::vector<std::uint32_t> layer;
      for (std::uint32_t index = 0; index < board.blocks(); ++index)
        if (count(index) == misses) layer.push_back(index);
      if (!share(layer.size(), [&](std::size_t task, int thread) {
            fill_block(board, layer[task], *workers_[0], *workers_[thread]);
          }))
        return false;
    }
    return true;
  }

  // The block that has the same words as this one, and every high letter that they lack missed.
  static std::uint32_t stand_in(const Board& board, std::uint32_t present) {
    return pack_bits(~present >> Filler::kLowLetters, board.high);
  }

  // Finds the letters of each block, and its place in the miss table.
  void lay_out(const Board& board, Worker& owner) const {
    const std::uint32_t blocks = std::uint32_t(board.blocks());
    std::vector<std::uint32_t>& present = owner.present;
    present.assign(blocks, 0);
    for (std::uint32_t word : board.words) {
      const std::uint32_t letters = tables_->letters[word] & ~board.revealed;
      present[stand_in(board, letters)] |= letters;
    }
    for (std::uint32_t step = 1; step < blocks; step *= 2)
      for (std::uint32_t start = 0; start < blocks; start += 2 * step)
        for (std::uint32_t index = start; index < start + step; ++index)
          present[index] |= present[index + step];

    owner.miss_blocks.resize(blocks);
    for (std::uint32_t index = blocks, start = 0; index-- > 0;) {
      if (const std::uint32_t same = stand_in(board, present[index]); same != index) {
        owner.miss_blocks[index] = owner.miss_blocks[same];
        continue;
      }
      const auto middle = std::uint8_t(present[index] >> Filler::kLaneLetters);
      owner.miss_blocks[index] = {start, middle, sizeof(Value)};
      start += 1 << count(std::uint32_t{middle});
    }
  }

  // `owner` holds the board's miss table, and `worker` does the work.
  void fill_block(const Board& board, std::uint32_t index, Worker& owner, Worker& worker) {
    Block* const blocks = tables_->blocks.template as<Block>() + board.first_block;
    const std::uint32_t present = owner.present[index];
    if (const std::uint32_t same = stand_in(board, present); same != index) {
      blocks[index] = blocks[same];
      return;
    }
    limits_.crew.check();
    Filler& filler = worker.filler;
    filler.fill(
        board, index, ~present >> Filler::kLowLetters, present,
        {owner.miss_blocks.data(), owner.miss_vectors.template as<typename Filler::Lanes>()});
    limits_.nodes.fetch_add(1, std::memory_order_relaxed);
    if (filler.width() == 0) return;
    const std::size_t start = reserve(worker, filler.vectors() * Filler::kLanes * filler.width());
    filler.write(tables_->values.template as<char>() + start * DenseValues::kUnit);
    blocks[index] = {std::uint32_t(start), owner.miss_blocks[index].middle,
                     std::uint8_t(filler.width())};
  }

  // Each worker takes a chunk at a time, so that the blocks of a board lie together.
  std::size_t reserve(Worker& worker, std::size_t bytes) {
    const std::size_t units = (bytes + DenseValues::kUnit - 1) / DenseValues::kUnit;
    if (worker.next + units > worker.end) {
      worker.next = used_.fetch_add(kChunkUnits);
      worker.end = worker.next + kChunkUnits;
      if (worker.end > units_) throw std::bad_alloc();
    }
    return std::exchange(worker.next, worker.next + units);
  }

  static constexpr std::size_t kChunkUnits = (std::size_t{2} << 20) / DenseValues::kUnit;

  const Problem& problem_;
  const DenseLimits& limits_;
  std::unique_ptr<DenseValues> tables_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::size_t units_ = 0;
  std::atomic<std::size_t> used_{0};
};

// Returns nothing if time or memory runs out. `cost` is an upper bound on the optimum.
inline std::unique_ptr<DenseValues> fill_dense(const Problem& problem, std::int64_t cost,
                                               const DenseLimits& limits) {
  // The groups of a guess cost no more in all than their union, so no sum passes this.
  for (std::int64_t weight : problem.weights) cost += weight;
  try {
    if (problem.objective == Objective::kWorstCase)
      return DenseRun<std::uint16_t, true>(problem, limits).run();
    if (cost <= 0xFFFF) return DenseRun<std::uint16_t>(problem, limits).run();
    if (cost <= 0xFFFFFFFF) return DenseRun<std::uint32_t>(problem, limits).run();
  } catch (const std::bad_alloc&) {
    // The search needs less memory, and gives the same answer.
  }
  return nullptr;
}

REPRIEVE_TARGET_END
