// When each rule is worth its cost. These numbers come from profiles, and change speed only.
#pragma once

namespace reprieve::tuning {

// The most words that are solved with no table: on a last life, as a rule, and for plain misses.
constexpr int kSmallLastLife = 64;
constexpr int kSmallSet = 6;
constexpr int kSmallPlainMisses = 8;
// The steps after which a small set counts as hard, and goes to the search with its table.
constexpr int kSmallSteps = 4000;

// A free guess is searched for wins where the limit is below this part of the weight,
constexpr double kFreeGuess = 0.25;
// and counts on its miss group where it is below this part. Heavy words are seldom the lost ones.
constexpr double kFreeMissGroup = 0.03;
constexpr double kFreeWeightedMissGroup = 0.007;
// A group counts as costly if it takes more than this many misses a word.
constexpr double kCostlyGroup = 0.4;

// A letter gets the bound from one life less if its words weigh at most this many times the limit,
constexpr double kOneLifeLess = 2.0;
// or this many where that search is cheap beside the letters: two lives, weights or many letters.
constexpr double kOneLifeLessCheap = 4.0;

// The hit groups come first where the bound from waiting reaches this part of the limit.
constexpr double kWaitingNear = 0.7;

// A group is asked for this many times its share of a limit, as some will fall short.
constexpr double kShareWins = 2.5;
constexpr double kShareMisses = 2.0;
// A proof takes about this many times as long with one life more.
constexpr double kCostOfLife = 3.0;

// Work on so few words gets so many steps on the asking thread before any other is started.
// That is a millisecond or two. Steps, unlike time, leave one thread's node count repeatable.
constexpr unsigned kWordsAlone = 4096;
constexpr int kStepsAlone = 4000;
// How long a question that wants no strategy may search before the greedy one is made.
constexpr double kMomentSeconds = 0.02;

// The search takes about so many times as long for the cost of every letter as for the best.
constexpr double kEveryLetter = 4;

// The parts of a time limit by which the proof, and then the work on the strategy, must end.
// The rest goes to the lower bound.
constexpr double kProofTime = 0.65;
constexpr double kPolishTime = 0.8;
// The time past the limit that a finished proof may take to turn into its strategy.
constexpr double kGraceSeconds = 0.3;

// The letters that polishing compares at each position too large to solve.
constexpr int kPolishLetters = 4;

}  // namespace reprieve::tuning
