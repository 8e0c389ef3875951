// Works out the table of one set S from those that its guesses lead to.
//
// With no lives all is lost, so loss(S, R, 0) is a weight. With more, it is the least over the
// letters not in R of the miss plus the hits:
//   a miss of a rare letter l    loss(S, R + l, k - 1)
//   a miss of a common letter    loss(M, R, k - 1), where M is the set that it leaves
//   each hit                     loss(H, R, k), where H is the set that it leaves
// Another set is read at those letters of R that are its own. It counts for nothing if R has a
// letter that all its words hold, since none of them is left.
#pragma once

#include "support/assert.hpp"
#include "table.hpp"
#include "weigher.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

// One thread's scratch memory, which is enough for the largest table.
struct Workspace {
  Workspace(const Words& words, const Layout& layout, bool skips_blocks, Budget& budget)
      : words(words), layout(layout), skips_blocks(skips_blocks) {
    const Layer& largest = layout.largest_shape().largest_layer();
    const int digits = digits_of(words.weight());
    const std::size_t table_bytes = largest.entries_up_to * digits + kLanes;
    const std::size_t block_bytes = largest.blocks * digits * sizeof(Bytes);
    budget.take(table_bytes + 2 * block_bytes + largest.blocks * sizeof(Block));
    table = Pages(table_bytes), best = Pages(block_bytes), sums = Pages(block_bytes);
    chosen.resize(largest.blocks);
  }

  const Words& words;
  const Layout& layout;
  Pages table, best, sums;
  std::vector<Block> chosen;
  const bool skips_blocks;  // Whether the miss alone may refute a guess.
};

template <int kDigits>
class TableSolver {
 public:
  TableSolver(const Table* tables, Workspace& space, const Set& set)
      : words_(space.words),
        layout_(space.layout),
        order_(layout_.lane_order),
        tables_(tables),
        set_(set),
        own_(Rare(set.open) & layout_.rare),
        packed_(own_),
        shape_(layout_.shape(own_)),
        data_(space.table.as<std::uint8_t>()),
        best_(space.best.as<Sum>()),
        sums_(space.sums.as<Sum>()),
        chosen_(space.chosen.data()),
        skips_blocks_(space.skips_blocks),
        table_{data_, own_, std::uint8_t(set.lives), 0, 0, kDigits} {}

  // Given: the tables of all the sets that its parts name.
  // Then: every entry of the result is exact. It lies in the workspace.
  // A life more never costs more, so the first layer that loses nothing ends the table.
  Table solve() {
    start(nullptr);
    solve_layers(1);
    return table_;
  }

  // The layer for one life as far as the set's guesses go, if it is no worse than that of `known`.
  Table solve_one_life(const Table* known) {
    start(known);
    if (solve_layer(1)) write_layer(1);
    return table_;
  }

  // As `solve`, where `known` has the whole layer for one life, which the parts then need not have.
  Table solve_from(const Table& known) {
    start(&known);
    if (known.end > 1) write_layer(1), solve_layers(2);
    return table_;
  }

  // The sum of its parts, which are all hits, as a table that starts at one life.
  Table add_up() {
    table_.begin = table_.end = 1;
    for (int lives = 1; lives <= set_.lives; ++lives) {
      const Blocks blocks = shape_.blocks(table_.layer(shape_, lives));
      std::memset(sums_, 0, blocks.size() * sizeof(Sum));
      for (const Part& part : set_.parts()) add(blocks, part, lives);
      for (Block block : blocks)
        best_[block.index] =
            sums_[block.index].only(order_.within(set_.lives - lives - count(block.upper)));
      if (!is_any_lost(blocks)) break;
      write_layer(lives);
    }
    return table_;
  }

 private:
  using Sum = Costs<kDigits>;

  // Writes the layer for no lives. Then `best_` has that, or else the layer of `known` for one.
  void start(const Table* known) {
    weigh(words_, layout_, set_, own_, 0, set_.lives, best_);
    write_layer(0);
    if (!known) return;
    const Blocks blocks = shape_.blocks(table_.layer(shape_, 1));
    std::memset(sums_, 0, blocks.size() * sizeof(Sum));
    add_table(blocks, *known, 0, 1);
    std::copy_n(sums_, blocks.size(), best_);
  }

  void solve_layers(int lives) {
    for (; lives <= set_.lives && lives < int(set_.size) && solve_layer(lives); ++lives)
      write_layer(lives);
  }

  // Given: `best_` has the layer for one life less, which is an upper bound on this one.
  // Then: it has this layer, and 0 in the lanes that are no entries. Returns whether any is lost.
  bool solve_layer(int lives) {
    const Blocks blocks = shape_.blocks(table_.layer(shape_, lives));
    Sum* const best = best_;
    const int spare = set_.lives - lives;
    for (Block block : blocks)
      best[block.index] = best[block.index].only(order_.within(spare - count(block.upper)));
    const Part* part = set_.parts().first;
    for (Letters rest = set_.guesses; rest;) {
      const int letter = highest(rest);
      rest ^= bit<Letters>(letter);
      const Part* const first = part;
      while (part != set_.parts().last && part->letter == letter) ++part;
      guess(letter, {first, part}, lives);
    }
    return is_any_lost(blocks);
  }

  bool is_any_lost(Blocks blocks) const {
    Bytes lost{};
    for (Block block : blocks)
      for (const Bytes& digit : best_[block.index].digits) lost = lost | digit;
    return lost.any();
  }

  // Lowers `best_` to the cost of one guess, except in the entries that have missed its letter.
  // The miss is added first. In most blocks that alone costs too much, and the hits are spared.
  void guess(int letter, Span<Part> parts, int lives) {
    const Rare missed = packed_(Rare(bit<Letters>(letter)));  // Empty if the letter is common.
    const Bytes barred = ~order_.lacking(missed % kLanes);
    const Blocks blocks =
        missed ? miss_rare(missed, barred, lives) : miss_common(letter, parts, lives);
    if (blocks.size() == 0) return;
    for (const Part& part : parts) add(blocks, part, lives);
    Sum *const best = best_, *const sums = sums_;
    for (Block block : blocks)
      best[block.index] = best[block.index].lowered_to(sums[block.index], barred);
  }

  // Each of these two puts the cost of the miss in `sums_`, and returns the blocks in which it is
  // somewhere below the best.
  REPRIEVE_INLINE Blocks miss_rare(Rare missed, const Bytes& barred, int lives) const {
    const Layer& before = table_.layer(shape_, lives - 1);
    const std::uint8_t* const data = table_.from(shape_, lives - 1).data;
    const std::uint32_t* const offsets = before.offsets.data();
    const std::size_t entries = before.entries;
    const Bytes with = order_.with(missed % kLanes);
    Sum *const best = best_, *const sums = sums_;
    const Blocks blocks = shape_.blocks(table_.layer(shape_, lives), missed >> kLaneLetters);
    return choose(blocks, [&](Block block) REPRIEVE_TARGET {
      const std::uint8_t* const from = data + offsets[block.upper | missed >> kLaneLetters];
      const Sum miss = sums[block.index] = Sum::picked(from, entries, with);
      return miss.undercuts(best[block.index], barred);
    });
  }

  // Takes the parts of the miss off the front of `parts`.
  REPRIEVE_INLINE Blocks miss_common(int letter, Span<Part>& parts, int lives) const {
    const Layer& layer = table_.layer(shape_, lives);
    const Blocks blocks = shape_.blocks(layer);
    Sum *const best = best_, *const sums = sums_;
    if (lives == 1)
      weigh(words_, layout_, set_, own_, bit<Letters>(letter), set_.lives - 1, sums);
    else
      std::memset(sums, 0, blocks.size() * sizeof(Sum));
    for (; parts.first != parts.last && parts.first->is_of_miss(); ++parts.first)
      if (lives > 1) add(blocks, *parts.first, lives);
    return choose(blocks, [&](Block block) REPRIEVE_TARGET {
      return sums[block.index].undercuts(best[block.index], Bytes{});
    });
  }

  // The verdicts are gathered as bits first: a branch on each would be hard to predict.
  template <class Test>
  REPRIEVE_INLINE Blocks choose(Blocks blocks, const Test& is_wanted) const {
    if (!skips_blocks_) {
      for (Block block : blocks) is_wanted(block);
      return blocks;
    }
    Block* next = chosen_;
    for (std::size_t first = 0; first < blocks.size(); first += 64) {
      std::uint64_t wanted = 0;
      for (std::size_t at = std::min(first + 64, blocks.size()); at-- > first;)
        wanted = 2 * wanted + is_wanted(blocks.first[at]);
      for (int at : Members(wanted)) *next++ = blocks.first[first + at];
    }
    return {chosen_, next};
  }

  REPRIEVE_INLINE void add(Blocks blocks, const Part& part, int lives) const {
    if (!part.is_term())
      add_table(blocks, tables_[part.value], part.rare, lives - (part.kind == Part::kMiss));
    else if (const Sum term = Sum::all(part.value); part.kind == lives)
      add_each(blocks, part.rare, [&](Block) REPRIEVE_TARGET { return term; });
  }

  // Adds the layer for `lives` of another set, whose words all hold the rare letters `held`.
  template <int kTheirDigits = 1>
  REPRIEVE_INLINE void add_table(Blocks blocks, const Table& other, Rare held, int lives) const {
    if (lives >= other.end) return;
    if constexpr (kTheirDigits < kDigits)
      if (other.digits > kTheirDigits)
        return add_table<kTheirDigits + 1>(blocks, other, held, lives);
    REPRIEVE_ASSERT(other.begin <= lives && other.digits == kTheirDigits);
    REPRIEVE_ASSERT(other.most_lives - lives >= set_.lives - table_.end);
    const Shape& shape = layout_.shape(other.own);
    const Layer& layer = other.layer(shape, lives);
    const std::uint8_t* const data = other.from(shape, lives).data;
    const std::uint32_t* const offsets = layer.offsets.data();
    const std::size_t entries = layer.entries;
    const Rare shared = packed_(other.own);
    const Bytes* const readings = order_.readings(shared % kLanes);
    const int sunk = kLaneLetters - count(shared % kLanes);  // Upper here, but in its lanes.
    const BitPacker<3> packed(shared >> kLaneLetters);
    const auto read = [&](Block block) REPRIEVE_TARGET {
      const Rare upper = packed(block.upper);
      const Bytes& reading = readings[upper & (bit<Rare>(sunk) - 1)];
      return Sum::picked(data + offsets[upper >> sunk], entries, reading, kTheirDigits);
    };
    add_each(blocks, held, read);
  }

  // Adds `amount(block)` to the entries that have missed none of the letters `held`.
  template <class Amount>
  REPRIEVE_INLINE void add_each(Blocks blocks, Rare held, const Amount& amount) const {
    const Rare fatal = packed_(held);
    Sum* const sums = sums_;
    if (!fatal) {
      for (Block block : blocks) sums[block.index] = sums[block.index] + amount(block);
      return;
    }
    const Bytes alive[2] = {Bytes::all(0), order_.lacking(fatal % kLanes)};
    for (Block block : blocks)
      sums[block.index] =
          sums[block.index] + amount(block).only(alive[!(block.upper & fatal >> kLaneLetters)]);
  }

  // Appends `best_` to the table. Each block overwrites the unused lanes of the one before.
  void write_layer(int lives) {
    const Layer& layer = table_.layer(shape_, lives);
    const std::uint32_t* const offsets = layer.offsets.data();
    const Sum* const best = best_;
    std::uint8_t* data = data_ + table_.bytes_before(shape_, lives);
    for (int digit = 0; digit < kDigits; ++digit, data += layer.entries)
      for (Block block : shape_.blocks(layer))
        best[block.index].digits[digit].store(data + offsets[block.upper]);
    ++table_.end;
  }

  const Words& words_;
  const Layout& layout_;
  const LaneOrder& order_;
  const Table* const tables_;
  const Set& set_;
  const Rare own_;
  const BitPacker<3> packed_;  // Numbers letters among its own.
  const Shape& shape_;
  std::uint8_t* const data_;
  Sum* const best_;  // By block.
  Sum* const sums_;  // For the blocks of the guess in hand.
  Block* const chosen_;
  const bool skips_blocks_;
  Table table_;
};

// Calls `work` with a solver that has as many digits as the set needs.
template <int kDigits = 1, class Work>
Table with_solver(const Table* tables, Workspace& space, const Set& set, const Work& work) {
  if constexpr (kDigits < kMostDigits)
    if (digits_of(set.weight) > kDigits) return with_solver<kDigits + 1>(tables, space, set, work);
  return work(TableSolver<kDigits>(tables, space, set));
}

}  // namespace wins
REPRIEVE_TARGET_END
