// A word list as the model needs it: its alphabet, which words are listed, and a sample to learn
// from. Nothing in it depends on the order of the words.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "basics.hpp"

namespace reprieve::model {

class Corpus {
 public:
  // `text` is UTF-8, with a newline after each word.
  Corpus(std::string_view text, const Poll& poll) {
    std::vector<std::uint64_t> uses(kCodePoints), hashes;
    each_word(text, poll, [&](std::u32string_view word) {
      for (const char32_t letter : word) ++uses[letter];
      hashes.push_back(fingerprint(word));
    });
    if (hashes.empty()) throw std::invalid_argument("there is no word to learn from");
    const double letters = number_letters(uses);
    remember(hashes);
    draw_sample(text, poll, std::min(kMostWords / double(hashes.size()), kMostLetters / letters));
    for (const bool backward : {false, true}) sort_sample(backward);
  }

  const std::u32string& alphabet() const { return alphabet_; }
  double share(std::size_t index) const { return shares_[index]; }  // Of a letter of `alphabet`.
  std::uint64_t digest() const { return digest_; }
  std::size_t sampled() const { return starts_.size() - 1; }

  // The sample is shuffled.
  Word sample(std::size_t index) const {
    return {&letters_[starts_[index]], int(starts_[index + 1] - starts_[index] - 1)};
  }
  std::size_t sampled_letters() const { return letters_.size(); }

  // The sample's indices, by the words' first or last letters. Tables count faster in this order.
  const std::vector<std::uint32_t>& sorted(bool backward) const { return sorted_[backward]; }

  // The commonest letters are numbered from 1. All others, listed or not, share the last number.
  int symbols() const { return other() + 1; }
  Letter other() const { return Letter(numbered_.size() + 1); }
  char32_t letter(Letter number) const { return numbered_[number - 1]; }
  Letter number(char32_t letter) const {
    return letter < numbers_.size() ? numbers_[letter] : other();
  }

  bool lists(std::u32string_view word) const { return listed_[slot(fingerprint(word))] != 0; }

 private:
  static constexpr char32_t kCodePoints = 0x110000;
  static constexpr double kMostWords = 200'000, kMostLetters = 2'000'000;

  static std::uint64_t fingerprint(std::u32string_view word) {
    return hash_of(word.data(), int(word.size())) | 1;  // Zero marks a free slot.
  }

  template <class Visit>
  static void each_word(std::string_view text, const Poll& poll, Visit visit) {
    char32_t word[kLongest];
    std::size_t length = 0, words = 0;
    for (std::size_t at = 0; at < text.size();) {
      char32_t letter = std::uint8_t(text[at++]);
      if (letter >= 0x80) {
        int more = letter >= 0xf0 ? 3 : letter >= 0xe0 ? 2 : 1;
        letter &= 0x3f >> more;
        for (; more > 0 && at < text.size(); --more) letter = letter << 6 | (text[at++] & 0x3f);
      }
      if (letter == '\n' && length > 0) {
        visit(std::u32string_view(word, length));
        length = 0;
        if (++words % 65536 == 0) poll();
      } else if (letter == '\n' || letter >= kCodePoints || length == kLongest) {
        throw std::invalid_argument("a word must have 1 to 64 letters");
      } else {
        word[length++] = letter;
      }
    }
  }

  // Returns how many letters the words have in all.
  double number_letters(const std::vector<std::uint64_t>& uses) {
    double total = 0;
    for (char32_t letter = 0; letter < kCodePoints; ++letter) {
      if (uses[letter] == 0) continue;
      alphabet_ += letter;
      total += double(uses[letter]);
    }
    for (const char32_t letter : alphabet_) shares_.push_back(double(uses[letter]) / total);
    std::vector<std::uint64_t> ranked;
    for (const char32_t letter : alphabet_) ranked.push_back(~uses[letter] << 24 | letter);
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(std::min<std::size_t>(ranked.size(), kMostSymbols - 2));
    for (const std::uint64_t rank : ranked) numbered_ += char32_t(rank & 0xffffff);
    numbers_.assign(alphabet_.back() + 1, other());
    for (Letter number = 1; number < other(); ++number) numbers_[letter(number)] = number;
    return total;
  }

  std::size_t slot(std::uint64_t hash) const {
    std::size_t at = hash % listed_.size();
    while (listed_[at] != 0 && listed_[at] != hash) at = at + 1 < listed_.size() ? at + 1 : 0;
    return at;
  }

  void remember(const std::vector<std::uint64_t>& hashes) {
    listed_.resize(hashes.size() * 3 / 2 + 1);
    for (const std::uint64_t hash : hashes) {
      listed_[slot(hash)] = hash;
      digest_ += mix(hash, 1);
    }
  }

  void draw_sample(std::string_view text, const Poll& poll, double share) {
    std::vector<Letter> drawn;
    std::vector<std::uint64_t> order;  // A hash, to shuffle by, above a place in `drawn`.
    each_word(text, poll, [&](std::u32string_view word) {
      const std::uint64_t hash = fingerprint(word);
      if (double(hash >> 11) * 0x1p-53 >= share || drawn.size() > kIndexMask) return;
      order.push_back((hash & ~kIndexMask) | drawn.size());
      for (const char32_t letter : word) drawn.push_back(number(letter));
      drawn.push_back(kEdge);
    });
    if (order.empty()) throw std::invalid_argument("the words must be distinct");
    std::sort(order.begin(), order.end());
    for (const std::uint64_t rank : order) {
      std::size_t at = rank & kIndexMask;
      do letters_.push_back(drawn[at]);
      while (drawn[at++] != kEdge);
      starts_.push_back(std::uint32_t(letters_.size()));
    }
  }

  void sort_sample(bool backward) {
    std::vector<std::uint64_t> order;
    for (std::size_t index = 0; index < sampled(); ++index) {
      const Word word = sample(index);
      std::uint64_t key = 0;
      for (int place = 0; place < std::min(word.length, 5); ++place)
        key |= std::uint64_t{word.letters[backward ? word.length - 1 - place : place]}
               << (56 - 8 * place);
      order.push_back(key | index);
    }
    std::sort(order.begin(), order.end());
    for (const std::uint64_t rank : order)
      sorted_[backward].push_back(std::uint32_t(rank & kIndexMask));
  }

  static constexpr std::uint64_t kIndexMask = (1 << 22) - 1;

  std::u32string alphabet_, numbered_;
  std::vector<double> shares_;
  std::vector<Letter> numbers_;
  std::vector<std::uint64_t> listed_;
  std::uint64_t digest_ = 0;
  std::vector<Letter> letters_;
  std::vector<std::uint32_t> starts_{0}, sorted_[2];
};

}  // namespace reprieve::model
