#include "alphabet.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace reprieve::misses {

Alphabet::Alphabet(const Problem& problem, Parts parts) : number(problem.alphabet) {
  std::vector<int> uses(problem.alphabet), order(problem.alphabet);
  for (std::uint8_t letter : problem.spelling) ++uses[letter];
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int one, int other) { return uses[one] > uses[other]; });

  // The commonest letters pick the block, because missing them is what makes the others vanish.
  const int others = std::max(0, problem.alphabet - parts.lane_letters);
  const int rare_letters = std::min(others - others / 5, parts.rare_letters);
  std::rotate(order.begin(), order.begin() + (others - rare_letters), order.end());
  for (int rank = 0; rank < problem.alphabet; ++rank) number[order[rank]] = rank;
  rare_shift = parts.lane_letters;
  common_shift = rare_shift + rare_letters;
  rare = bit<Letters>(common_shift) - bit<Letters>(rare_shift);

  // Each rare letter, commonest first, joins the run that is least used so far.
  std::vector<std::vector<int>> runs(parts.runs);
  std::vector<int> run_uses(parts.runs), rare_uses;
  for (int rank = rare_shift; rank < common_shift; ++rank) {
    const auto run = std::min_element(run_uses.begin(), run_uses.end()) - run_uses.begin();
    runs[run].push_back(order[rank]);
    run_uses[run] += uses[order[rank]];
  }
  std::uint32_t walls = 0;
  for (const std::vector<int>& run : runs) {
    walls |= bit<std::uint32_t>(int(rare_uses.size()));
    for (int letter : run) {
      number[letter] = rare_shift + int(rare_uses.size());
      rare_uses.push_back(uses[letter]);
    }
  }
  order_merges(rare_uses, walls);
}

// Each merge makes the least used run that it can. The cuts `walls` are the last to go.
void Alphabet::order_merges(std::vector<int> uses, std::uint32_t walls) {
  std::uint32_t cuts = cuts_[0] = rare_of(rare);
  for (std::size_t merges = 1; merges < uses.size(); ++merges) {
    std::tuple<int, int, int, int> best{2, 0, 0, 0};
    int before = 0;
    for (int cut : Members(cuts ^ 1)) {
      best = std::min(best, {int(walls >> cut & 1), uses[before] + uses[cut], before, cut});
      before = cut;
    }
    const auto [is_wall, sum, start, cut] = best;
    uses[start] = sum;
    cuts_[merges] = cuts ^= bit<std::uint32_t>(cut);
  }
}

}  // namespace reprieve::misses
