// How fine the tables should be. These numbers come from profiles, and change speed only.
#pragma once

#include <algorithm>
#include <cmath>

#include "support/problem.hpp"

namespace reprieve::misses::sizing {

// The blank board of the first tables has about this many runs, less the length of the words.
constexpr int kRunsAndPlaces = 10;
// With more common letters than this, more are made rare, though the tables cannot then be exact.
constexpr int kMostCommon = 10;
// So many more letters are made rare where memory is short. The runs are then used less.
constexpr int kMoreRare = 3;

// The search may visit a node for every so many entries: about three times as long as filling.
// For the worst case it gets less, as it seldom makes up for a floor that is too low.
constexpr double kEntriesPerNode = 300, kEntriesPerWorstNode = 1500;
// It gets these besides if no finer tables fit.
constexpr int kLastNodes = 100'000;
// With more places than this, the main search is quick enough to take over then.
constexpr int kMostPlacesThatStall = 5;
// If that is not enough, the next tables have this many times the entries.
constexpr double kGrowth = 3;

// The most of the memory that is planned for values. If they overflow it all, the plan retreats.
constexpr double kValuesPart = 0.85, kRetreat = 0.75;
// Where memory is not short, the cache gets a byte for every so many of values, and a few more.
constexpr std::size_t kValuesPerCacheByte = 16, kLeastCacheBytes = 1 << 18;

// About how many words of equal weight make as hard a problem. Uneven weights make fewer ties.
inline double even_words(const Problem& problem) {
  double sum = 0, squares = 0;
  for (std::int64_t weight : problem.weights)
    sum += double(weight), squares += double(weight) * double(weight);
  const double words = double(problem.weights.size());
  return sum == 0 ? 1 : std::cbrt(words * words * sum * sum / squares);
}

// A larger alphabet than this needs a run more for every few letters, or its runs look too good.
inline int more_runs(const Problem& problem) {
  constexpr int kUsualLetters = 28, kLettersInARun = 4;
  return (std::max(problem.alphabet - kUsualLetters, 0) + kLettersInARun - 1) / kLettersInARun;
}

// The entries with which filling and searching take least time together. Short words need more,
// since rare letters are more often worth a guess there.
inline double entries(const Problem& problem) {
  constexpr double kPerWordOfFive = 24'000, kPerPlaceLess = 1.6, kForWorstCase = 2;
  return std::ldexp(even_words(problem), more_runs(problem)) * kPerWordOfFive *
         std::pow(kPerPlaceLess, 5 - std::min(problem.length, 6)) *
         (problem.objective == Objective::kWorstCase ? kForWorstCase : 1);
}

// With fewer lanes more letters pick a block, so more blocks are stored once for many. That halves
// the values, but filling is slower, and the many boards of longer words need too large an index.
constexpr int kNarrowLanes = 4;

inline bool wants_narrow_vectors(const Problem& problem, std::size_t value_bytes,
                                 std::size_t bytes) {
  constexpr int kMostPlaces = 5;
  constexpr double kStored = 0.5, kShort = 0.5;  // Of a value's bytes, and of the bytes wanted.
  return problem.length <= kMostPlaces &&
         double(bytes) < kShort * entries(problem) * kStored * double(value_bytes);
}

}  // namespace reprieve::misses::sizing
