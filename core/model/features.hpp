// What the ranker is told about a word: how it fits the n-grams, and its relatives in the list.
#pragma once

#include "tables.hpp"

namespace reprieve::model {

constexpr int kMeasures = 32;
constexpr int kMostMarks = 40;

struct Features {
  float measures[kMeasures];        // Quantities, mostly between -2 and 2.
  std::uint16_t marks[kMostMarks];  // Hashes of facts, such as "a listed word plus -ing".
  int marked = 0;
};

class Description {
 public:
  Description(const Tables& tables, const Spelling& spelling)
      : length_(spelling.read(false).length) {
    for (const bool backward : {false, true}) {
      const Direction& direction = tables.directions[backward];
      const Word word = spelling.read(backward);
      Node stems[kLongest + 1];
      const int shared = direction.affixes.follow(word, stems);
      for (int stem = 1; stem <= length_; ++stem)
        is_word_[backward][stem] = stem <= shared && direction.affixes.is_word(stems[stem]);
      side_ = backward;
      describe_fit(direction, word);
      describe_stems(direction.affixes, stems, shared);
      describe_endings(direction.affixes, word, stems, shared);
    }
    describe_whole(spelling.read(false));
  }

  Features features;
  float fits[2];  // The logarithm of the word's chance in each direction.

 private:
  enum Fact { kLength, kShared, kStem, kEnding, kSwap, kCompound };

  void measure(float value) { features.measures[measured_++] = std::clamp(value, -6.f, 6.f); }

  void mark(Fact fact, std::uint64_t first, std::uint64_t second = 0) {
    if (features.marked < kMostMarks)
      features.marks[features.marked++] = std::uint16_t(mix(mix(fact * 2 + side_, first), second));
  }

  void describe_fit(const Direction& direction, Word word) {
    const Ngrams::Fit sharp = direction.sharp.fit(word), rough = direction.rough.fit(word);
    fits[side_] = sharp.whole;
    measure((sharp.whole + 1.2f * float(length_) + 7) / 5);
    measure((sharp.whole - rough.whole) / 4);
    measure(sharp.worst / 3 + 2);
    measure(rough.worst / 3 + 1.5f);
  }

  void describe_stems(const Affixes& affixes, const Node* stems, int shared) {
    int longest = shared;
    while (longest > 0 && !is_word_[side_][longest]) --longest;
    mark(kShared, std::min(shared, 9), std::min(length_ - shared, 6));
    mark(kStem, std::min(longest, 8), std::min(length_ - longest, 7));
    measure(rough_log(float(affixes.words_from(stems[shared]))) / 3);
    measure(longest > 0 ? rough_log(float(affixes.words_from(stems[longest]))) / 3 : 0);
  }

  void describe_endings(const Affixes& affixes, Word word, const Node* stems, int shared) {
    float best = 0, total = 0, evidence = 0, relatives = 0, strangers = 0, nearest = 0;
    int best_stem = 0;
    std::uint64_t best_ending = 0, best_relative = 0;
    for (int stem = length_; stem > 0 && length_ - stem <= Affixes::kLongestAffix; --stem) {
      const int size = length_ - stem;
      const int standing = stem > shared ? 0 : is_word_[side_][stem] ? 2 : 1;
      if (standing == 0 && size > 3) continue;
      const std::uint64_t ending = Affixes::spelling(word, stem);
      const int affix = affixes.find(ending);
      if (affix < 0) continue;
      if (size <= 3 || standing == 2) mark(kEnding, ending, standing);
      if (standing == 0 || !Affixes::may_split(length_, stem)) continue;
      float here = 0;
      Affixes::Affix closest = 0;
      affixes.each_relative(stems[stem], stem, Affixes::Affix(affix),
                            [&](Affixes::Affix relative, float odds) {
                              total += odds;
                              evidence += odds / (odds + 0.3f);
                              strangers += odds < 0.01f;
                              ++relatives;
                              if (odds > here) here = odds, closest = relative;
                            });
      if (nearest == 0) nearest = here;
      if (here <= best) continue;
      best = here;
      best_stem = stem;
      best_ending = ending;
      best_relative = affixes.spelling(closest);
    }
    if (best > 0.1f) mark(kSwap, best_ending, best_relative);
    for (const float odds : {best, total, nearest}) measure(rough_log(1 + 100 * odds) / 3);
    for (const float count : {evidence, relatives, strangers}) measure(rough_log(1 + count) / 2);
    measure(float(best_stem) / 6);
    measure(best > 0 ? float(length_ - best_stem) / 3 : 0);
  }

  void describe_whole(Word word) {
    int shorter_part = 0, head = 0, repeats = 0;
    for (int split = 1; split < length_; ++split) {
      const int shorter = std::min(split, length_ - split);
      if (is_word_[0][split] && is_word_[1][length_ - split] && shorter > shorter_part)
        shorter_part = shorter, head = split;
    }
    int repeated_pairs = 0;
    for (int place = 1; place < length_; ++place) {
      bool letter = false, pair = false;
      for (int before = 0; before < place; ++before) {
        const bool same = word.letters[before] == word.letters[place];
        letter |= same;
        pair |= same && word.letters[before + 1] == word.letters[place + 1];
      }
      repeats += letter;
      repeated_pairs += pair;
    }
    mark(kLength, std::min(length_, 20));
    if (head > 0) mark(kCompound, std::min(head, 6), std::min(length_ - head, 6));
    measure(float(shorter_part) / 3);
    measure(float(repeats) / 3);
    measure(float(repeated_pairs));
    measure(float(length_ - 8) / 4);
  }

  int length_, side_ = 0, measured_ = 0;
  bool is_word_[2][kLongest + 1];  // Whether so many letters from that end are a listed word.
};

}  // namespace reprieve::model
