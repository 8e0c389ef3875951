// Teaches the ranker to tell real words from those that the n-grams make up. The odds that it
// learns are then the factor by which the n-grams are wrong.
//
// Each real word is described by tables counted without its fold, so that it looks unlisted.
#pragma once

#include <chrono>

#include "ranker.hpp"

namespace reprieve::model {

using Progress = std::function<void(double)>;  // Gets the fraction done, and may throw.

struct Seconds {
  double planned;  // For all of learning, the first count included. It alone fixes the work.
  double left;     // From now. It cuts the work short on a slow machine.
};

class Training {
 public:
  Training(const Corpus& corpus, Seconds seconds, const Progress& progress)
      : corpus_(corpus), seconds_(seconds.left), progress_(progress) {
    if (corpus.sampled() < kFewestWords) return;
    const double counting = double(corpus.sampled_letters()) * kSecondsALetter;
    const double studying = double(corpus.sampled()) / kFolds * kSecondsAWord;
    const double budget = seconds.planned - counting;
    const double affordable = budget / (counting + studying);
    complete_ = affordable >= kFolds;
    share_ = std::min((budget - counting) / studying, 1.0);
    const bool is_worthwhile =
        share_ == 1 || share_ * double(corpus.sampled()) / kFolds >= kFewestWords;
    if (is_worthwhile) folds_ = int(std::clamp(affordable, 1.0, double{kFolds}));
  }

  // Returns whether it did all that it would do with no limit.
  bool teach(Ranker& ranker) {
    // Room for most lists, as growing would copy hundreds of megabytes.
    examples_.reserve(corpus_.sampled() * folds_ / kFolds * kDrawsAWord / 2 * (kMeasures + 20));
    for (int fold = 0; fold < folds_ && in_time(kGathering); ++fold) gather(fold);
    study(ranker);
    return complete_;
  }

 private:
  static constexpr std::size_t kFewestWords = 500;  // Fewer teach the ranker only noise.
  static constexpr int kDrawsAWord = 24, kEpochs = 4;
  static constexpr float kRate = 0.01f;
  static constexpr double kSecondsALetter = 0.6e-6, kSecondsAWord = 210e-6;
  static constexpr double kGathering = 0.7;  // Its part of the time.
  static constexpr float kGrain = 512;       // Measures are kept in 16 bits, to save memory.

  bool in_time(double share) {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
    if (spent.count() < seconds_ * share) return true;
    return complete_ = false;
  }

  // Games are lost on short words, so most made-up words are short. That shifts the odds by the
  // same factor for all the words of a length, which changes no ranking.
  int longest_draw() {
    const float luck = random_.fraction();
    return luck < 0.2f ? kLongest : luck < 0.4f ? 10 : 8;
  }

  void gather(int fold) {
    const Tables tables(corpus_, fold, [&] { progress_(kGathering * fold / folds_); });
    const auto end = std::size_t(double(corpus_.sampled()) * share_);
    for (std::size_t index = fold; index < end; index += kFolds) {
      if (index / kFolds % 128 == 0) {
        progress_(kGathering * (fold + double(index) / double(end)) / folds_);
        if (!in_time(kGathering)) return;
      }
      keep(tables, Spelling(corpus_.sample(index).letters, corpus_.sample(index).length), true);
      for (int draw = 0; draw < kDrawsAWord; ++draw) {
        const bool backward = draw % 2;
        Letter letters[kLongest];
        const int length = tables.directions[backward].sharp.draw(random_, longest_draw(), letters);
        if (length > 0) keep(tables, Spelling(letters, length, backward), false);
      }
    }
  }

  // An example is its label, its number of marks, its measures and its marks.
  void keep(const Tables& tables, const Spelling& spelling, bool is_real) {
    if (tables.directions[0].affixes.lists(spelling.read(false))) return;
    const Features features = Description(tables, spelling).features;
    starts_.push_back(std::uint32_t(examples_.size()));
    examples_.push_back(is_real);
    examples_.push_back(std::int16_t(features.marked));
    for (const float measure : features.measures)
      examples_.push_back(std::int16_t(measure * kGrain));
    for (int at = 0; at < features.marked; ++at)
      examples_.push_back(std::int16_t(features.marks[at]));
  }

  void study(Ranker& ranker) {
    const std::size_t count = starts_.size();
    for (int epoch = 0; epoch < kEpochs; ++epoch) {
      for (std::size_t at = count; at > 1; --at)
        std::swap(starts_[at - 1], starts_[random_.bits() % at]);
      for (std::size_t at = 0; at < count; ++at) {
        const double done = (epoch + double(at) / double(count)) / kEpochs;
        if (at % 8192 == 0) {
          progress_(kGathering + (1 - kGathering) * done);
          if (!in_time(1)) return;
        }
        if (at + 4 < count) {
          __builtin_prefetch(&examples_[starts_[at + 4]]);
          __builtin_prefetch(&examples_[starts_[at + 4] + kMeasures]);
        }
        const std::int16_t* example = &examples_[starts_[at]];
        const bool is_real = *example++;
        Features features;
        features.marked = *example++;
        for (float& measure : features.measures) measure = float(*example++) / kGrain;
        std::copy_n(example, features.marked, features.marks);
        ranker.train(features, is_real, kRate * float(1 - done));
      }
    }
  }

  const Corpus& corpus_;
  const double seconds_;
  const Progress& progress_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  int folds_ = 0;
  double share_ = 1;  // Of each fold's words.
  bool complete_ = true;
  Random random_{2};
  BigVector<std::int16_t> examples_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace reprieve::model
