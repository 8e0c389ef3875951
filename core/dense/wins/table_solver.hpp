// Works out the table of one set from those that its guesses lead to.
#pragma once

#include "support/assert.hpp"
#include "table.hpp"
#include "weigher.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

// One thread's room to work in.
struct Workspace {
  Workspace(const Words& words, const Layout& layout, int rare_count, int digits, Budget& budget)
      : weigher(words, layout.lanes, rare_count) {
    const Layer& largest = layout.largest_shape().largest_layer();
    const std::size_t table_bytes = largest.entries_up_to * digits + kLanes;
    const std::size_t block_bytes = largest.blocks * digits * sizeof(LaneBytes);
    budget.take(table_bytes + 2 * block_bytes + (sizeof(Weight) << rare_count));
    table = Pages(table_bytes), best = Pages(block_bytes), sums = Pages(block_bytes);
  }

  Weigher weigher;
  Pages table, best, sums;
};

template <int kDigits>
class TableSolver {
 public:
  TableSolver(const Layout& layout, const Table* tables, Workspace& space, const Set& set,
              Letters rare)
      : layout_(layout),
        lanes_(layout.lanes),
        tables_(tables),
        set_(set),
        own_(set.open & rare),
        shape_(layout.shape(own_)),
        data_(space.table.as<std::uint8_t>()),
        best_(space.best.as<LaneBytes>()),
        sums_(space.sums.as<LaneBytes>()),
        weigher_(space.weigher),
        table_{data_, own_, std::uint8_t(set.lives), 0, 0, kDigits} {}

  // The table lies in the workspace. A life more never costs more, so each layer starts from the
  // one before, and the first that loses nothing ends the table.
  Table solve() {
    weigher_.weigh<kDigits>(set_, own_, 0, shape_, table_.layer(shape_, 0), best_);
    write_layer(0);
    for (int lives = 1; lives <= set_.lives && lives < int(set_.size); ++lives) {
      if (!solve_layer(lives)) break;
      write_layer(lives);
    }
    return table_;
  }

 private:
  using Sum = Costs<kDigits>;

  // Returns whether anything is lost.
  bool solve_layer(int lives) {
    const Layer& layer = table_.layer(shape_, lives);
    // Lanes with more misses would hold nonsense. At 0 they stay 0.
    LaneBytes* best = best_;
    const int spare = set_.lives - lives;
    for (Block block : shape_.blocks(layer)) {
      Sum::at(best).only(load(&lanes_.within(spare - count(Letters{block.upper})))).put(best);
      best += kDigits;
    }
    const Part* part = set_.parts().first;
    for (Letters rest = set_.guesses; rest;) {
      const int letter = highest(rest);
      rest ^= bit<Letters>(letter);
      const Part* const first = part;
      while (part != set_.parts().last && part->letter == letter) ++part;
      if (!guess(letter, {first, part}, lives)) return false;
    }
    Bytes lost{};
    for (Block block : shape_.blocks(layer))
      lost |= Sum::at(best_ + block.index * kDigits).merged();
    return !is_zero(lost);
  }

  // Lowers the entries that have not missed the letter. Returns false if the layer is now all 0.
  bool guess(int letter, Span<Part> parts, int lives) {
    const Letters missed = packed(bit<Letters>(letter), own_);  // Empty if the letter is common.
    const Layer& layer = table_.layer(shape_, lives);
    const Blocks blocks = shape_.blocks(layer, missed >> kLaneLetters);
    if (missed)
      start_with_miss(blocks, missed, lives - 1);
    else if (lives == 1)
      weigher_.weigh<kDigits>(set_, own_, bit<Letters>(letter), shape_, layer, sums_);
    else
      std::memset(sums_, 0, blocks.size() * kDigits * sizeof(LaneBytes));
    for (const Part& part : parts) {
      if (!part.is_term())
        add_table(blocks, tables_[part.value], part.rare, lives - (part.kind == Part::kMiss));
      else if (part.kind == lives)
        add_term(blocks, part);
    }
    const Bytes barred = ~load(&lanes_.lacking(missed % kLanes));
    LaneBytes* const all_best = best_;
    const LaneBytes* sums = sums_;
    Bytes lost{};
    for (Block block : blocks) {
      LaneBytes* const best = all_best + block.index * kDigits;
      const Sum least = Sum::at(best).lowered_to(Sum::at(sums), barred);
      least.put(best);
      lost |= least.merged();
      sums += kDigits;
    }
    return missed >> kLaneLetters || !is_zero(lost);
  }

  void start_with_miss(Blocks blocks, Letters missed, int lives) const {
    const Layer& layer = table_.layer(shape_, lives);
    const std::uint8_t* const data = table_.from(shape_, lives).data;
    const std::uint32_t* const offsets = layer.offsets.data();
    const std::size_t entries = layer.entries;
    const LaneBytes with = lanes_.with(missed % kLanes);
    LaneBytes* sums = sums_;
    for (Block block : blocks) {
      const std::uint8_t* const from = data + offsets[block.upper | missed >> kLaneLetters];
      for (int digit = 0; digit < kDigits; ++digit)
        store(sums++, pick(from + digit * entries, with));
    }
  }

  REPRIEVE_INLINE void add_term(Blocks blocks, const Part& term) const {
    LaneBytes* sums = sums_;
    const Letters fatal = packed(term.rare, own_);
    LaneBytes amounts[2][kDigits] = {};
    Sum::all(term.value).only(load(&lanes_.lacking(fatal % kLanes))).put(amounts[1]);
    for (Block block : blocks) {
      Sum::at(sums).plus(Sum::at(amounts[!(block.upper & fatal >> kLaneLetters)])).put(sums);
      sums += kDigits;
    }
  }

  template <int kTheirDigits = 1>
  REPRIEVE_INLINE void add_table(Blocks blocks, const Table& other, Letters held, int lives) const {
    if (lives == 0 || lives >= other.end) return;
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
    const Letters shared = packed(other.own, own_), fatal = packed(held, own_);
    const LaneBytes* const readings = lanes_.readings(shared % kLanes);
    const int sunk = kLaneLetters - count(shared % kLanes);  // Upper here, but in its lanes.
    const LaneBytes alive[2] = {{}, lanes_.lacking(fatal % kLanes)};
    LaneBytes* sums = sums_;
    for (Block block : blocks) {
      const Letters upper = packed(block.upper, shared >> kLaneLetters);
      const LaneBytes& reading = readings[upper & (bit<Letters>(sunk) - 1)];
      const std::uint8_t* const from = data + offsets[upper >> sunk];
      Sum theirs{};
      for (int digit = 0; digit < kTheirDigits; ++digit)
        theirs.digits[digit] = pick(from + digit * entries, reading);
      const Bytes lanes = load(&alive[!(block.upper & fatal >> kLaneLetters)]);
      Sum::at(sums).plus(theirs.only(lanes)).put(sums);
      sums += kDigits;
    }
  }

  // Each block overwrites the unused lanes of the one before.
  void write_layer(int lives) {
    const Layer& layer = table_.layer(shape_, lives);
    const std::uint32_t* const offsets = layer.offsets.data();
    const LaneBytes* const best = best_;
    std::uint8_t* data = data_ + table_.bytes_before(shape_, lives);
    for (int digit = 0; digit < kDigits; ++digit, data += layer.entries)
      for (Block block : shape_.blocks(layer))
        store(data + offsets[block.upper], load(best + block.index * kDigits + digit));
    ++table_.end;
  }

  const Layout& layout_;
  const LaneOrder& lanes_;
  const Table* const tables_;
  const Set& set_;
  const Letters own_;
  const Shape& shape_;
  std::uint8_t* const data_;
  LaneBytes* const best_;  // By block.
  LaneBytes* const sums_;  // For the blocks of the guess in hand.
  Weigher& weigher_;
  Table table_;
};

template <int kDigits = 1>
Table solve_table(const Layout& layout, const Table* tables, Workspace& space, const Set& set,
                  Letters rare) {
  if constexpr (kDigits < kMostDigits)
    if (digits_of(set.weight) > kDigits)
      return solve_table<kDigits + 1>(layout, tables, space, set, rare);
  return TableSolver<kDigits>(layout, tables, space, set, rare).solve();
}

}  // namespace wins
REPRIEVE_TARGET_END
