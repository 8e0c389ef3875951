// The method of the sharkfeeder.com Hangman study of 2001, as a baseline for the benchmark: try the
// seven commonest letters, stop at one that wins every word, abandon one once it is behind, and
// keep no table. Its result is a strategy's wins, not a proof.
//
//   method_2001 LIVES < words     (a to z, all of one length, at most 32 letters)
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace {

constexpr int kLetters = 26, kLettersTried = 7;

struct Word {
  std::uint32_t letters = 0;
  std::array<std::uint32_t, kLetters> places{};
};

using Words = std::vector<const Word*>;

std::uint64_t nodes = 0;

int fewest_lost(const Word* const* words, int size, std::uint32_t guessed, int lives);

// Gives up, with a figure of at least `to_beat`, once the letter is behind.
int lost_after(Words words, int letter, std::uint32_t guessed, int lives, int to_beat) {
  const auto by_places = [letter](const Word* one, const Word* other) {
    return one->places[letter] < other->places[letter];
  };
  std::sort(words.begin(), words.end(), by_places);
  int lost = 0;
  for (auto start = words.begin(); start != words.end() && lost < to_beat;) {
    const auto end = std::upper_bound(start, words.end(), *start, by_places);
    const bool missed = (*start)->places[letter] == 0;
    lost += fewest_lost(&*start, int(end - start), guessed | 1u << letter, lives - missed);
    start = end;
  }
  return lost;
}

int fewest_lost(const Word* const* words, int size, std::uint32_t guessed, int lives) {
  if (lives == 0) return size;
  if (size == 1) return 0;
  ++nodes;
  std::array<int, kLetters> holders{}, order;
  for (int index = 0; index < size; ++index)
    for (std::uint32_t rest = words[index]->letters & ~guessed; rest; rest &= rest - 1)
      ++holders[__builtin_ctz(rest)];
  std::iota(order.begin(), order.end(), 0);
  std::partial_sort(order.begin(), order.begin() + kLettersTried, order.end(),
                    [&](int one, int other) { return holders[one] > holders[other]; });
  int best = size;
  for (int rank = 0; rank < kLettersTried && best > 0 && holders[order[rank]] > 0; ++rank)
    best = std::min(best, lost_after({words, words + size}, order[rank], guessed, lives, best));
  return best;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return std::fputs("usage: method_2001 LIVES < words\n", stderr), 2;
  std::vector<Word> lexicon;
  for (std::string text; std::cin >> text;) {
    Word& word = lexicon.emplace_back();
    for (std::size_t place = 0; place < text.size(); ++place) {
      word.places.at(text[place] - 'a') |= 1u << place;
      word.letters |= 1u << (text[place] - 'a');
    }
  }
  Words words;
  for (const Word& word : lexicon) words.push_back(&word);
  const int lost = fewest_lost(words.data(), int(words.size()), 0, std::stoi(argv[1]));
  std::printf("{\"cost\": %d, \"nodes\": %llu}\n", lost, static_cast<unsigned long long>(nodes));
}
