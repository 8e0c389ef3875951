// Drives the letter model through its paths for the sanitizers.
#include <cstdio>
#include <limits>
#include <set>
#include <thread>

#include "model/model.hpp"
#include "model/speller.hpp"

using namespace reprieve::model;

namespace {

struct Shape {
  int words, longest, alphabet;
};

constexpr char32_t kFirstLetter = 0x400;  // From here on, a letter takes two bytes.

std::string random_list(Random& random, Shape shape) {
  std::set<std::string> words;
  for (int drawn = 0; drawn < shape.words; ++drawn) {
    std::string word;
    for (auto left = 1 + random.bits() % shape.longest; left > 0; --left) {
      const auto letter =
          kFirstLetter + std::min(random.bits() % shape.alphabet, random.bits() % shape.alphabet);
      word += {char(0xc0 | letter >> 6), char(0x80 | (letter & 0x3f))};
    }
    words.insert(word);
  }
  std::string text;
  for (const std::string& word : words) text += word + '\n';
  return text;
}

bool is_sound(const Model& model, const std::u32string& board) {
  const std::u32string absent{kFirstLetter + 1, U'?'};
  Outlook theirs;
  std::thread other([&] { theirs = model.outlook(board, absent); });
  const Outlook ours = model.outlook(board, absent);
  other.join();
  for (const double chance : ours.chances)
    if (!(chance >= 0 && chance <= 1)) return false;
  for (const std::u32string& word : ours.likeliest)
    if (word.size() != board.size() || model.corpus().lists(word)) return false;
  return ours.chances == theirs.chances && ours.likeliest == theirs.likeliest;
}

bool spells_any_length(Random& random, int letters) {
  std::vector<Letter> text{kEdge}, allowed(letters);
  for (int drawn = 0; drawn < 3000; ++drawn) {
    text.push_back(Letter(1 + random.bits() % letters));
    if (drawn % 6 == 5) text.push_back(kEdge);
  }
  std::iota(allowed.begin(), allowed.end(), 1);
  const Speller learned(text, letters, 6);
  for (const std::size_t length : {1, 7, kLongest}) {
    std::vector<Letter> board(length, kBlank);
    board[length / 2] = Letter(letters + 1);
    const Spellings ours = learned.spell(board, allowed, 50);
    if (ours.masses.empty() || ours.letters.size() != length * ours.masses.size()) return false;
  }
  return true;
}

}  // namespace

int main() {
  constexpr double kNoLimit = std::numeric_limits<double>::infinity();
  Random random(1184);
  int passed = 0, failed = 0;
  for (const Shape shape : {Shape{1, 1, 1}, {3, 64, 2}, {1200, 8, 6}, {600, 64, 400}}) {
    Model model(random_list(random, shape), [] {});
    ++(model.teach({kNoLimit, kNoLimit}, [](double) {}) ? passed : failed);
    Model wild = model;
    std::vector<float> weights(model.weights().size() / sizeof(float));
    for (float& weight : weights) weight = (random.fraction() - 0.5f) * 1e4f;
    const auto* const bytes = reinterpret_cast<const char*>(weights.data());
    ++(wild.adopt({bytes, model.weights().size()}) && !wild.adopt({bytes, 5}) ? passed : failed);
    for (const std::u32string& board :
         {std::u32string(U"_"), std::u32string(U"\u0400__z_"), std::u32string(kLongest, U'_'),
          std::u32string(kLongest - 1, U'z') + U'_'})
      ++(is_sound(model, board) && is_sound(wild, board) ? passed : failed);
  }
  for (const int letters : {1, 26, 63}) ++(spells_any_length(random, letters) ? passed : failed);
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed != 0;
}
