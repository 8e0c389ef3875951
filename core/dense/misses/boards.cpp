#include "boards.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "support/assert.hpp"
#include "support/bits.hpp"

namespace reprieve::misses {
namespace {

constexpr int kPlaceBits = Boards::kMostPlaces;

// The later places of a repeated letter get 0, so that each hit of a word is counted once.
std::vector<std::uint16_t> hits_of(const Problem& problem, const std::vector<int>& number) {
  std::vector<std::uint16_t> hits(problem.spelling.size());
  for (std::size_t start = 0; start < hits.size(); start += problem.length) {
    const std::uint8_t* const word = &problem.spelling[start];
    for (int place = 0; place < problem.length; ++place) {
      const auto first = std::find(word, word + place, word[place]) - word;
      hits[start + first] |= std::uint16_t(number[word[place]] << kPlaceBits | 1 << place);
    }
  }
  return hits;
}

}  // namespace

// Finds the boards that the hits on one board lead to, and adds those that are new.
class Boards::Builder {
 public:
  explicit Builder(Boards& boards)
      : boards_(boards), known_(boards.candidates_.size() << boards.length_) {}

  // Given: the candidates of this board, and the answers of all before it.
  // Then: it has its answers too, and each board that they name has its candidates, in word order.
  void expand(std::uint32_t board) {
    hits_found_.clear();
    for_each_hit(board, [&](std::uint16_t hit, Candidate candidate) {
      if (groups_[hit].words++ == 0)
        hits_found_.push_back(hit), groups_[hit].first = std::uint32_t(candidate.word);
    });
    std::sort(hits_found_.begin(), hits_found_.end());
    for (std::uint16_t hit : hits_found_) add_answer(hit, shown_[board]);
    boards_.starts_[board + 1].answer = std::uint32_t(boards_.answers_.size());

    std::vector<Candidate>& candidates = boards_.candidates_;
    if (candidates.size() == boards_.starts_.back().candidate) return;
    candidates.resize(boards_.starts_.back().candidate);
    for_each_hit(board, [&](std::uint16_t hit, Candidate candidate) {
      if (groups_[hit].next != 0) candidates[groups_[hit].next++] = candidate;
    });
  }

 private:
  struct HitGroup {
    std::uint32_t words = 0, first = 0;
    std::uint32_t next = 0;  // Where its next candidate goes if its board is new, or else 0.
  };

  template <class Visit>
  void for_each_hit(std::uint32_t board, const Visit& visit) const {
    const unsigned hidden = ~shown_[board] & (bit<unsigned>(boards_.length_) - 1);
    for (const Candidate candidate : boards_.candidates(board))
      for (int place : Members(hidden))
        if (const std::uint16_t hit = boards_.hits_[candidate.word * boards_.length_ + place])
          visit(hit, Candidate{candidate.hidden ^ bit<Letters>(hit >> kPlaceBits), candidate.word});
  }

  void add_answer(std::uint16_t hit, std::uint8_t shown) {
    HitGroup& group = groups_[hit];
    group.next = 0;
    const std::uint32_t words = std::exchange(group.words, 0);
    if (words < 2) return;
    shown |= std::uint8_t(hit);
    std::uint32_t& board = known_[group.first << boards_.length_ | shown];
    if (board == 0) {
      board = boards_.size();
      group.next = boards_.starts_.back().candidate;
      boards_.starts_.push_back({group.next + words, 0});
      shown_.push_back(shown);
    }
    boards_.answers_.push_back({board, std::uint8_t(hit >> kPlaceBits), std::uint8_t(hit)});
  }

  Boards& boards_;
  std::vector<std::uint32_t> known_;    // Boards, by first word and places shown.
  std::vector<std::uint8_t> shown_{0};  // Places, by board.
  std::vector<HitGroup> groups_ = std::vector<HitGroup>(kMaxLetters << kPlaceBits);  // By hit.
  std::vector<std::uint16_t> hits_found_;
};

Boards::Boards(const Problem& problem, const std::vector<int>& number, std::size_t most_bytes,
               const ThreadGroup& threads)
    : length_(problem.length), hits_(hits_of(problem, number)) {
  const std::size_t builder_bytes = problem.weights.size() * sizeof(std::uint32_t) << length_;
  if (builder_bytes > most_bytes) throw std::bad_alloc();
  for (std::uint32_t word = 0; word < problem.weights.size(); ++word) {
    Letters letters = 0;
    for (int place = 0; place < length_; ++place)
      letters |= bit<Letters>(number[problem.spelling[word * length_ + place]]);
    candidates_.push_back({letters, word});
  }
  starts_ = {{0, 0}, {std::uint32_t(candidates_.size()), 0}};

  Builder builder(*this);
  for (std::uint32_t board = 0; board < size();) {
    for (level_ends_.push_back(size()); board < level_ends_.back(); ++board) {
      threads.check();
      if (bytes() + builder_bytes > most_bytes) throw std::bad_alloc();
      builder.expand(board);
    }
  }
}

std::size_t Boards::bytes() const {
  return starts_.size() * sizeof(Start) + candidates_.size() * sizeof(Candidate) +
         answers_.size() * sizeof(Answer);
}

std::uint32_t Boards::find(std::uint32_t word, Letters revealed) const {
  std::uint32_t board = 0;
  for (int place = 0; place < length_; ++place) {
    const int hit = hits_[word * length_ + place];
    if (hit == 0 || !(revealed >> (hit >> kPlaceBits) & 1)) continue;
    const Span<Answer> all = answers(board, bit<Letters>(hit >> kPlaceBits));
    const Answer* const answer = std::find_if(
        all.begin(), all.end(), [&](Answer one) { return one.places == std::uint8_t(hit); });
    REPRIEVE_ASSERT(answer != all.end());
    board = answer->board;
  }
  return board;
}

}  // namespace reprieve::misses
