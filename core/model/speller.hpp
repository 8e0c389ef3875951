// The letter model with no list and no ranker: the chance of any spelling. Its tables can be kept
// as bytes, so that a process that is asked for one piece of advice need not count them.
#pragma once

#include <stdexcept>
#include <string>

#include "beam.hpp"
#include "int_map.hpp"

namespace reprieve::model {

struct Spellings {
  std::vector<Letter> letters;  // Word after word.
  std::vector<double> chances;
  std::vector<double> masses;  // A word's chance with that of the words that it stands for.
};

// Letters are numbered from 1, and the number after the last is any other letter.
class Speller {
 public:
  // `text` has kEdge around each word, once between two.
  Speller(std::vector<Letter> text, int letters, int order) : symbols_(letters + 2) {
    if (text.size() < 3 || text.front() != kEdge || text.back() != kEdge || order < 2 ||
        symbols_ > kMostSymbols || *std::max_element(text.begin(), text.end()) > letters)
      throw std::invalid_argument("the text must be words of numbered letters");
    for (int direction = 0; direction < 2; ++direction) {
      ngrams_.emplace_back(text, order, symbols_);
      pairs_.push_back(pair_chances(text, symbols_));
      std::reverse(text.begin(), text.end());
    }
  }

  // Words that fit a board. Their chances are the mean of reading forward and backward.
  Spellings spell(const std::vector<Letter>& board, const std::vector<Letter>& allowed,
                  std::size_t width) const {
    const auto is_known = [&](Letter letter) { return letter < symbols_; };
    if (board.empty() || board.size() > kLongest || width == 0 ||
        !std::all_of(board.begin(), board.end(), is_known) ||
        !std::all_of(allowed.begin(), allowed.end(), is_known))
      throw std::invalid_argument("a board must have 1 to 64 places, of numbered letters");
    const int length = int(board.size());
    const Spelling pattern(board.data(), length);
    Spellings found;
    IntMap positions(4 * width);  // In `found`, from 1.
    for (const bool backward : {false, true}) {
      const Beam beam(ngrams_[backward], pairs_[backward], symbols_, pattern.read(backward),
                      allowed, width);
      for (std::size_t index = 0; index < beam.size(); ++index) {
        Letter letters[kLongest];
        beam.spell(index, letters);
        const Spelling word(letters, length, backward);
        const double halves[2] = {half_chance(word, false), half_chance(word, true)};
        const Letter* const forward = word.read(false).letters;
        std::uint32_t& position = positions[hash_of(forward, length)];
        if (position == 0) {
          found.letters.insert(found.letters.end(), forward, forward + length);
          found.chances.push_back(halves[0] + halves[1]);
          found.masses.push_back(0);
          position = std::uint32_t(found.masses.size());
        }
        found.masses[position - 1] += halves[backward] * std::exp(double(beam.log_copies(index)));
      }
    }
    return found;
  }

 private:
  double half_chance(const Spelling& word, bool backward) const {
    return std::exp(double(ngrams_[backward].fit(word.read(backward)).whole)) / 2;
  }

  int symbols_;
  std::vector<Ngrams> ngrams_;  // Forward, and backward.
  std::vector<std::vector<float>> pairs_;
};

}  // namespace reprieve::model
