#include "values.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "support/assert.hpp"

namespace reprieve {

bool DenseValues::suits(const Problem& problem, Method method) {
  constexpr int kMostLetters = 30, kMostPlaces = 8, kUsefulPlaces = 5;
  constexpr std::size_t kMostWords = 50'000;
  return problem.alphabet <= kMostLetters && problem.weights.size() >= 2 &&
         problem.weights.size() <= kMostWords &&
         problem.length <= (method == Method::kDense ? kMostPlaces : kUsefulPlaces);
}

DenseValues::DenseValues(const Problem& problem, int lanes)
    : lane_letters(lanes),
      low_letters(lanes + kMiddleLetters),
      length_(problem.length),
      is_worst_case_(problem.objective == Objective::kWorstCase) {
  renumber(problem);
  find_boards();
}

void DenseValues::renumber(const Problem& problem) {
  std::vector<int> uses(problem.alphabet), order(problem.alphabet);
  for (std::uint8_t letter : problem.spelling) ++uses[letter];
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int one, int other) { return uses[one] > uses[other]; });
  // Five in seven of the high letters are the commonest: measured to give the smallest tables.
  const int common = std::max(0, problem.alphabet - low_letters) * 5 / 7;
  std::rotate(order.begin(), order.begin() + common, order.end());
  number_.resize(problem.alphabet);
  for (int rank = 0; rank < problem.alphabet; ++rank) number_[order[rank]] = rank;

  letters.resize(problem.weights.size());
  for (std::size_t index = 0; index < problem.spelling.size(); ++index) {
    spelling_.push_back(std::uint8_t(number_[problem.spelling[index]]));
    letters[index / length_] |= bit<std::uint32_t>(spelling_.back());
  }
}

void DenseValues::find_boards() {
  boards.emplace_back().words.resize(letters.size());
  std::iota(boards[0].words.begin(), boards[0].words.end(), 0);
  std::unordered_map<std::uint64_t, std::uint32_t> known;  // By revealed letters and first word.
  std::vector<std::tuple<int, std::uint32_t, std::uint32_t>> hits;  // Letter, places, word.
  for (std::size_t index = 0; index < boards.size(); ++index) {
    const std::uint32_t revealed = boards[index].revealed;
    hits.clear();
    for (std::uint32_t word : boards[index].words) {
      boards[index].high |= (letters[word] & ~revealed) >> low_letters;
      for (int letter : Members(letters[word] & ~revealed))
        hits.emplace_back(letter, places_of(word, letter), word);
    }
    boards[index].first_block = block_count;
    block_count += boards[index].blocks();

    std::sort(hits.begin(), hits.end());
    for (std::size_t start = 0, end = 0; start < hits.size(); start = end) {
      const auto [letter, places, first] = hits[start];
      while (end < hits.size() && std::get<0>(hits[end]) == letter &&
             std::get<1>(hits[end]) == places)
        ++end;
      if (end - start < 2) continue;
      const std::uint32_t shown = revealed | bit<std::uint32_t>(letter);
      const auto [entry, is_new] =
          known.try_emplace(std::uint64_t{shown} << 32 | first, boards.size());
      boards[index].answers.push_back({letter, places, entry->second});
      if (!is_new) continue;
      Board& board = boards.emplace_back();
      board.revealed = shown;
      for (std::size_t hit = start; hit < end; ++hit) board.words.push_back(std::get<2>(hits[hit]));
    }
  }
}

std::uint32_t DenseValues::places_of(std::uint32_t word, int letter) const {
  std::uint32_t places = 0;
  for (int place = 0; place < length_; ++place)
    places |= std::uint32_t{spelling_[word * length_ + place] == letter} << place;
  return places;
}

std::int64_t DenseValues::misses_of(std::uint32_t word, std::uint32_t open) const {
  std::uint32_t closed = ~0u;
  for (int letter : Members(open)) closed ^= bit<std::uint32_t>(number_[letter]);
  const Board* board = &boards[0];
  for (int letter : Members(closed & letters[word])) {
    const std::uint32_t places = places_of(word, letter);
    const auto leads_here = [&](const Answer& answer) {
      return answer.letter == letter && answer.places == places;
    };
    const auto answer = std::find_if(board->answers.begin(), board->answers.end(), leads_here);
    REPRIEVE_ASSERT(answer != board->answers.end());
    board = &boards[answer->board];
  }
  const std::uint32_t missed = closed & ~letters[word];
  const Block block =
      blocks.as<Block>()[board->first_block + extract_bits(missed >> low_letters, board->high)];
  const std::size_t index =
      extract_bits(missed, std::uint32_t{block.middle} << lane_letters | ((1 << lane_letters) - 1));
  const char* const value = values.as<char>() + block.start * kUnit + index * block.width;
  switch (block.width) {
    case 1:
      return *reinterpret_cast<const std::uint8_t*>(value);
    case 2:
      return *reinterpret_cast<const std::uint16_t*>(value);
    case 4:
      return *reinterpret_cast<const std::uint32_t*>(value);
    default:
      return 0;
  }
}

}  // namespace reprieve
