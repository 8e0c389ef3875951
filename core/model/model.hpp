// The letter model: the chance of each letter on a board whose word is not listed.
#pragma once

#include <memory>
#include <utility>

#include "beam.hpp"
#include "training.hpp"

namespace reprieve::model {

struct Outlook {
  std::vector<double> chances;  // For each letter of the alphabet, to be in a blank.
  std::vector<std::u32string> likeliest;
};

// Copies share their tables, and any number of threads may ask one for outlooks.
class Model {
 public:
  // Counts the tables of a `Corpus` text. The ranker has no opinion until it is taught.
  Model(std::string_view text, const Poll& poll)
      : corpus_(std::make_shared<Corpus>(text, poll)),
        tables_(std::make_shared<Tables>(*corpus_, kNoFold, poll)),
        ranker_(corpus_->sampled()) {}

  const Corpus& corpus() const { return *corpus_; }
  std::string_view weights() const { return ranker_.weights(); }
  bool adopt(std::string_view weights) { return ranker_.adopt(weights); }

  // Starts from nothing. Returns whether it did all that it would do with no limit.
  bool teach(Seconds seconds, const Progress& progress) {
    ranker_ = Ranker(corpus_->sampled());
    return Training(*corpus_, seconds, progress).teach(ranker_);
  }

  Outlook outlook(const std::u32string& board, const std::u32string& absent) const {
    const auto blanks = std::count(board.begin(), board.end(), U'_');
    if (blanks == 0 || board.size() > kLongest)
      throw std::invalid_argument("a board must have a blank, and at most 64 places");
    std::vector<Candidate> candidates = gather(board, board + absent);
    double hits[kMostSymbols] = {}, total = 0;
    float top = -1e30f;
    for (const Candidate& candidate : candidates) top = std::max(top, candidate.mass);
    for (const Candidate& candidate : candidates) {
      const double mass = std::exp(candidate.mass - top);
      bool seen[kMostSymbols] = {};
      for (std::size_t place = 0; place < board.size(); ++place)
        if (!std::exchange(seen[candidate.letters[place]], true))
          hits[candidate.letters[place]] += mass;
      total += mass;
    }
    // The letters' shares of the list order those that no candidate has.
    Outlook outlook;
    const double trust = total > 0 ? 1 - 1e-6 : 0;
    for (const char32_t letter : corpus_->alphabet()) {
      const double by_share =
          1 - std::pow(1 - corpus_->share(outlook.chances.size()), double(blanks));
      const Letter number = corpus_->number(letter);
      const double by_words = total > 0 && number != corpus_->other() ? hits[number] / total : 0;
      outlook.chances.push_back(std::min(trust * by_words + (1 - trust) * by_share, 1.0));
    }
    while (outlook.likeliest.size() < kShown && !candidates.empty()) {
      Candidate& best = *std::max_element(
          candidates.begin(), candidates.end(),
          [](const Candidate& one, const Candidate& other) { return one.score < other.score; });
      outlook.likeliest.push_back(filled(board, best.letters));
      best = candidates.back();
      candidates.pop_back();
    }
    return outlook;
  }

 private:
  static constexpr std::size_t kShown = 20;

  // Its numbers are logarithms.
  struct Candidate {
    float score;  // Of its chance.
    float mass;   // Of its chance with that of the words that it stands for.
    float copies[2];
    Letter letters[kLongest];
  };

  static float log_sum(float one, float other) {
    return std::max(one, other) + std::log(1 + std::exp(-std::abs(one - other)));
  }

  // Long words are nearly always won, and cost more to search.
  static std::size_t width(int length) { return length <= 8 ? 1300 : 3000 / length; }

  std::u32string filled(std::u32string board, const Letter* letters) const {
    for (std::size_t place = 0; place < board.size(); ++place)
      if (board[place] == U'_') board[place] = corpus_->letter(letters[place]);
    return board;
  }

  std::vector<Candidate> search(const std::u32string& board, const std::u32string& guessed) const {
    const int length = int(board.size());
    std::vector<Letter> allowed;
    for (Letter number = 1; number < corpus_->other(); ++number)
      if (guessed.find(corpus_->letter(number)) == guessed.npos) allowed.push_back(number);
    Letter shown[kLongest];
    for (int place = 0; place < length; ++place)
      shown[place] = board[place] == U'_' ? kBlank : corpus_->number(board[place]);
    const Spelling pattern(shown, length);
    std::vector<Candidate> candidates;
    candidates.reserve(2 * width(length));
    IntMap positions(4 * width(length));  // In `candidates`, from 1.
    for (const bool backward : {false, true}) {
      const Direction& direction = tables_->directions[backward];
      const Beam beam(direction.sharp, direction.pairs, corpus_->symbols(), pattern.read(backward),
                      allowed, width(length));
      for (std::size_t index = 0; index < beam.size(); ++index) {
        Candidate found{0, 0, {-1e9f, -1e9f}, {}};
        beam.spell(index, found.letters);
        if (backward) std::reverse(found.letters, found.letters + length);
        std::uint32_t& position = positions[hash_of(found.letters, length)];
        if (position == 0) {
          candidates.push_back(found);
          position = std::uint32_t(candidates.size());
        }
        candidates[position - 1].copies[backward] = beam.log_copies(index);
      }
    }
    return candidates;
  }

  // The unlisted words of both beams, weighed. The ranker corrects the mean of both directions.
  std::vector<Candidate> gather(const std::u32string& board, const std::u32string& guessed) const {
    std::vector<Candidate> unlisted;
    for (Candidate& candidate : search(board, guessed)) {
      if (corpus_->lists(filled(board, candidate.letters))) continue;
      const Description description(*tables_, Spelling(candidate.letters, int(board.size())));
      const float correction = ranker_.score(description.features);
      const float* const fits = description.fits;
      candidate.score = correction + log_sum(fits[0], fits[1]);
      candidate.mass =
          correction + log_sum(fits[0] + candidate.copies[0], fits[1] + candidate.copies[1]);
      unlisted.push_back(candidate);
    }
    return unlisted;
  }

  std::shared_ptr<const Corpus> corpus_;
  std::shared_ptr<const Tables> tables_;
  Ranker ranker_;
};

}  // namespace reprieve::model
