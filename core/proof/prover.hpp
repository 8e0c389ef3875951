// The pass that certifies a lower bound. It shares no table and no result with search/.
#pragma once

#include <chrono>
#include <optional>

#include "writer.hpp"

namespace reprieve::proof {

class Prover {
 public:
  // The problem is for wins or misses, and one that `validate` accepts. Its lives are not
  // read. `memory` is for the tables, and `poll` is as the search takes it.
  Prover(const Problem& problem, int first, std::size_t memory, int breadth,
         std::function<void(std::uint64_t)> poll)
      : first_(first),
        memory_(memory),
        positions_(problem, breadth),
        search_(positions_, memory - memory / 3, [this, poll](std::uint64_t steps) {
          poll(steps);
          if (Clock::now() > ends_) throw OutOfTime{};
        }) {}

  // Whether every strategy costs a positive `bound` or more. Nothing if the time runs out first.
  std::optional<bool> attempt(int lives, Cost bound, double seconds) {
    const Arena::Scope scope(positions_.arena);
    const std::chrono::duration<double> span(std::min(seconds, kEndlessSeconds));
    ends_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(span);
    try {
      return holds(positions_.opening(first_, lives), bound);
    } catch (const OutOfTime&) {
      return std::nullopt;
    }
  }

  // The proof of a bound that holds.
  void write(int lives, Cost bound, const Sink& sink) {
    const Arena::Scope scope(positions_.arena);
    ends_ = Clock::time_point::max();
    const Split roots = positions_.opening(first_, lives);
    holds(roots, bound);
    Writer writer(positions_, search_, memory_ / 3, sink);
    writer.prove(roots, bound - roots.paid);
    writer.flush();
  }

 private:
  using Clock = std::chrono::steady_clock;
  struct OutOfTime {};
  static constexpr double kEndlessSeconds = 1e9;
  static constexpr int kFewWords = 16;

  // Among many lives the search of a large set would not end, so small boards are tried first.
  bool holds(const Split& roots, Cost bound) {
    int largest = 0;
    for (const Position& at : roots)
      if (!roots.paid && search_.seeks_one_loss(at, bound)) largest = std::max(largest, at.size);
    for (int most = kFewWords; most < largest; most += most / 2)
      if (search_.finds_loss(roots, most)) return true;
    return search_.cost_of(roots, bound) >= bound;
  }

  const int first_;
  const std::size_t memory_;
  Positions positions_;
  Search search_;
  Clock::time_point ends_;
};

}  // namespace reprieve::proof
