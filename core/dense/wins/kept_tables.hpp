// The tables of a whole problem, kept so that any position with many lives can be looked up.
#pragma once

#include "piece.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

class KeptTables final : public DenseTables {
 public:
  KeptTables(std::unique_ptr<const Words> words, std::unique_ptr<Tools> tools,
             std::unique_ptr<Piece> whole, const Filled& filled, std::size_t bytes)
      : words_(std::move(words)),
        tools_(std::move(tools)),
        whole_(std::move(whole)),
        filled_(filled),
        bytes_(bytes) {}

  // It follows the position's hits through the graph, and then as few misses as leave its words.
  // A letter that the graph leaves out, or a miss too many, ends that with no answer.
  std::optional<std::int64_t> cost(std::uint32_t first, std::uint64_t open,
                                   int lives) const override {
    if (lives < filled_.kept_lives) return std::nullopt;
    Letters closed = ~Letters{0};
    for (int letter : Members(open)) closed ^= bit<Letters>(words_->renumbered(letter));
    const Letters shown = closed & words_->letters(first);
    const Set* set = nullptr;
    for (SetId id : filled_.graph.starts) set = fits(id, first) ? &sets()[id] : set;
    while (set && set->open & shown)
      set = set->guesses & shown ? after(*set, lowest(set->guesses & shown), first) : nullptr;
    if (!set) return std::nullopt;

    const Letters missed = needed_misses(*set, closed & set->open), rare = tools_->layout.rare;
    while (set && set->open & missed & ~rare) {
      const Letters common = set->guesses & missed & ~rare;
      set = common ? after(*set, highest(common), first) : nullptr;
    }
    if (!set || count(missed & set->open) + lives > set->lives) return std::nullopt;
    return filled_.tables[set - sets().data()].cost(tools_->layout, Rare(missed & rare), lives);
  }

  std::size_t bytes() const override { return bytes_; }

 private:
  const PagedVector<Set>& sets() const { return filled_.graph.sets; }

  // Whether the word shows the same as the set's words do.
  bool fits(SetId id, Word word) const {
    const Word own = *sets()[id].words().first;
    const Letters shown = words_->letters(own) & ~sets()[id].open;
    return (words_->letters(word) & ~sets()[id].open) == shown && words_->agree(own, word, shown);
  }

  // The set that a guess leaves the word in, if it has a table.
  const Set* after(const Set& set, int letter, Word word) const {
    for (const Part& part : set.parts())
      if (int(part.letter) == letter && !part.is_term() && fits(part.value, word))
        return &sets()[part.value];
    return nullptr;
  }

  // A few of the letters `missed` that leave the same words of the set as all do.
  Letters needed_misses(const Set& set, Letters missed) const {
    Letters needed = 0;
    for (Word word : set.words())
      if (const Letters held = words_->letters(word) & missed; !(held & (held - 1))) needed |= held;
    for (Word word : set.words())
      if (const Letters held = words_->letters(word) & missed; held && !(held & needed))
        needed |= bit<Letters>(highest(held));
    return needed;
  }

  const std::unique_ptr<const Words> words_;
  const std::unique_ptr<Tools> tools_;
  const std::unique_ptr<Piece> whole_;
  const Filled filled_;
  const std::size_t bytes_;
};

}  // namespace wins
REPRIEVE_TARGET_END
