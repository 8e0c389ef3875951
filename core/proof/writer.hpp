// Walks down from a bound that the search has proved, and writes only the claims that it needs.
// docs/certificates.md defines the steps. What the search has forgotten, it finds again.
#pragma once

#include <stdexcept>

#include "search.hpp"

namespace reprieve::proof {

using Sink = std::function<void(const std::vector<std::uint8_t>&)>;

class Writer {
 public:
  Writer(Positions& positions, Search& search, std::size_t memory, Sink sink)
      : positions_(positions), search_(search), written_(memory), sink_(std::move(sink)) {}

  // The groups' lower bounds must add up to `need` or more.
  void prove(const Split& split, Cost need) {
    const Arena::Scope scope(positions_.arena);
    Claim* const claims = positions_.arena.take<Claim>(split.size);
    Cost slack = -need;
    for (int index = 0; index < split.size; ++index) {
      Position& at = split.groups[index];
      const PositionMap::Entry* const entry = find_written(at);
      claims[index] = {&at, entry ? entry->low : 0};
      slack += at.low = std::max(at.low, claims[index].written);
    }
    if (slack < 0) throw std::logic_error("a bound could not be proved again");
    if (slack > 0) trim(claims, claims + split.size, slack);
    for (const Position& at : split) prove(at, at.low);
  }

  void flush() {
    sink_(buffer_);
    flushed_ += buffer_.size();
    buffer_.clear();
  }

 private:
  enum Step { kNothing, kRecall, kPartition, kEveryLetter };
  enum Item { kEnd, kOneLife, kFirstLetter };
  static constexpr std::uint8_t kKept = 4;
  static constexpr std::size_t kBufferBytes = 1 << 20;
  // A shorter proof is written again, which spares the checker's memory.
  static constexpr std::uint64_t kLeastKeptBytes = 6;
  static constexpr int kLeastKeptWords = 4;
  static constexpr Cost kMostKept = 1 << 26;  // So the checker needs under 2 GiB.

  struct Claim {
    Position* at;
    Cost written;  // The bound that a recall would give.
  };

  struct Guess {
    int letter;
    bool spares_miss;  // Its floor is enough, and `split` has only the hits.
    Split split;
    Cost need;
  };

  const PositionMap::Entry* find_written(const Position& at) const {
    return at.size < kLeastKeptWords ? nullptr : written_.find(at);
  }

  // Drops the claims that cost most for what they give. A large one is not merely weakened, since
  // it would often be written again in full.
  void trim(Claim* first, Claim* end, Cost slack) const {
    const auto price = [](const Claim& claim) {
      const Position& at = *claim.at;
      return std::pair(double(at.size) * at.lives * at.lives / (double(at.low) + 0.01), &at);
    };
    std::sort(first, end, [&](auto& one, auto& other) { return price(one) > price(other); });
    for (const Claim* claim = first; claim != end; ++claim) {
      const Cost gain = claim->at->low - claim->written;
      const Cost cut = gain <= slack ? gain : search_.is_small(*claim->at) ? slack : 0;
      claim->at->low -= cut, slack -= cut;
    }
  }

  void prove(const Position& at, Cost bound) {
    if (bound <= 0) return put(kNothing);
    const PositionMap::Entry* const entry = find_written(at);
    if (entry && entry->low >= bound) return put(4 * (kept_ - entry->other) + kRecall);

    if (buffer_.size() > kBufferBytes) flush();
    const std::uint64_t start = flushed_ + buffer_.size();
    const bool may_keep = kept_ < kMostKept && at.size >= kLeastKeptWords;
    const Arena::Scope scope(positions_.arena);
    Ranking ranking;
    search_.rank(at, ranking);
    if (search_.floor_of(at, ranking, 0) >= bound || !by_partition(at, ranking, bound, may_keep))
      by_every_letter(at, ranking, bound, may_keep);
    if (!may_keep) return;
    if (start >= flushed_ && flushed_ + buffer_.size() < start + kLeastKeptBytes)
      buffer_[start - flushed_] ^= kKept;
    else
      written_.keep(at, bound, kept_++);
  }

  bool by_partition(const Position& at, Ranking& ranking, Cost bound, bool keep) {
    if (!at.sure && search_.is_small(at)) return false;
    int letter = ranking.letter(0);
    if (search_.seeks_one_loss(at, bound))
      if (const int losing = search_.losing_letter(at, ranking); losing != kAnyLetter)
        letter = losing;
    const Split split = positions_.split(at, letter, Price::kFree);
    Cost low = search_.appraise(split, kUnknown);
    if (low < bound && at.sure) low = search_.cost_of(split, bound);
    if (low < bound) return false;
    put_claim(kPartition, bound, keep), put(letter);
    prove(split, bound);
    return true;
  }

  // The proof for one life less comes first, so all letters are planned before any is written.
  void by_every_letter(const Position& at, Ranking& ranking, Cost bound, bool keep) {
    Guess* const guesses = positions_.arena.take<Guess>(ranking.size());
    Guess* end = guesses;
    Position poorer{};
    Cost poorer_bound = 0;
    Letters tried = 0;
    for (int rank = 0; rank < ranking.size(); ++rank) {
      const Cost line = search_.floor_of(at, ranking, rank), held = ranking.held(rank);
      if (line >= bound) break;
      const int letter = ranking.letter(rank);
      if (positions_.is_dominated(at, letter, tried)) continue;
      const Cost floor = std::max(line, rank ? search_.one_life_less(at, poorer, held, bound) : 0);
      if (floor >= bound) {
        poorer_bound = std::max(poorer_bound, bound + held);
        break;
      }
      tried |= bit<Letters>(letter);
      const Split split = positions_.split(at, letter, Price::kCharged);
      search_.cost_of(split, bound, floor);
      Cost hits = 0;
      for (const Position& group : split.hits()) hits += group.low;
      if (split.starts_with_miss && hits + floor >= bound) {
        if (hits + line < bound) poorer_bound = std::max(poorer_bound, bound - hits + held);
        *end++ = {letter, true, split.hits(), bound - std::max(line, poorer_bound - held)};
      } else {
        *end++ = {letter, false, split, bound - split.paid};
      }
    }
    put_claim(kEveryLetter, bound, keep);
    if (poorer_bound) put(kOneLife), prove(poorer, poorer_bound);
    for (const Guess* guess = guesses; guess != end; ++guess) {
      put(kFirstLetter + guess->letter);
      if (guess->spares_miss) put(kNothing);
      prove(guess->split, guess->need);
    }
    put(kEnd);
  }

  void put_claim(Step step, Cost bound, bool keep) { put(8 * bound + kKept * keep + step); }

  void put(std::uint64_t number) {
    for (; number >= 128; number >>= 7) buffer_.push_back(std::uint8_t(number | 128));
    buffer_.push_back(std::uint8_t(number));
  }

  Positions& positions_;
  Search& search_;
  PositionMap written_;  // For each claim that is kept, its bound and its number.
  const Sink sink_;
  std::vector<std::uint8_t> buffer_;
  std::uint64_t flushed_ = 0;
  Cost kept_ = 0;
};

}  // namespace reprieve::proof
