// The tables in less memory than they take all at once.
//
// The *top* has the sets that misses alone lead to. All that it needs of any other set is the sum
// of the hits of each of its guesses. So the sets below those hits are built and filled a *piece*
// at a time, added to the sums, and let go. A set that several pieces lead to is filled in each:
// at most once for each letter that it shows. At last the hits of the optimal play are filled
// again, for their own costs.
//
// Most of a sum is its layer for one life. That needs no other guess, so once a letter is done, the
// layer goes into the least cost of the set so far.
#pragma once

#include "piece.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {

class PieceByPiece {
 public:
  // `bytes_for_a_word` is about what a piece takes for each word that gives one of its answers.
  PieceByPiece(Tools& tools, int lives, std::size_t most_bytes, double bytes_for_a_word,
               int depth = 0)
      : tools_(tools),
        words_(tools.words),
        lives_(lives),
        depth_(depth),
        top_(tools, lives, most_bytes, 0),
        budget_(top_.budget),
        bytes_for_a_word_(bytes_for_a_word),
        expander_(words_, tools.layout.rare, tools.uses_dominance) {}

  // Throws std::bad_alloc if even so it does not fit.
  void solve(const std::vector<Root>& roots, KnownCosts& known) {
    const Filled top = fill(roots);
    CostCopier copier(tools_, top);
    for (std::size_t at = 0; at < roots.size(); ++at)
      copier.open_with(top.graph.starts[at], roots[at].lives, kAnyLetter);
    known.merge(copier.known);
    for (std::size_t id = 0; id < tables_.size(); ++id) store(id, {});
    std::vector<Root> hits;
    for (const auto& [holders, lives] : copier.hits)
      for (Root& root : expander_.settled(holders, lives))
        if (lives >= kFewestLives && int(root.words.size()) > lives)
          hits.push_back(std::move(root));
    const auto copy = [&](Span<Root> some, Piece& piece) {
      const std::vector<Root> own(some.first, some.last);
      copy_costs(tools_, piece.fill(own, Filler::Keep::kManyLives), own, false, known);
    };
    const auto copy_large = [&](const Root& root, PieceByPiece& pieces) {
      pieces.solve({root}, known);
    };
    for (const Root *first = hits.data(), *const end = first + hits.size(); first != end;)
      first = fill_piece(first, end, copy, copy_large);
  }

 private:
  using Stored = PagedVector<std::uint8_t>;

  static constexpr int kFewestLives = 5;  // With fewer the search soon solves a hit.

  static constexpr int kMostDepth = 2;  // Each level of pieces within a piece doubles the time.

  struct Answer {
    int letter;
    std::uint32_t number, words;
  };

  static std::size_t size_of(const Answer& answer) { return answer.words; }
  static std::size_t size_of(const Root& start) { return start.words.size(); }

  Filled fill(const std::vector<Root>& roots) {
    top_.build(roots, false);
    const std::size_t size = top_.graph.sets.size() * (words_.alphabet() + 1);
    budget_.take(size * (sizeof(Table) + sizeof(Stored)));
    tables_.resize(size), stored_.resize(size);
    put_sums_for_hits();
    const auto add = [&](Span<Answer> some, Piece& piece) {
      add_hits(some, piece.budget,
               [&](const auto& hits) { return piece.fill(hits, Filler::Keep::kStarts); });
    };
    const auto add_large = [&](const Answer& answer, PieceByPiece& pieces) {
      add_hits({&answer, &answer + 1}, pieces.budget_,
               [&](const auto& hits) { return pieces.fill(hits); });
    };
    const std::vector<Answer> answers = all_answers();
    int next = words_.alphabet() - 1;  // The letters above it are done.
    for (const Answer *first = answers.data(), *const end = first + answers.size(); next >= 0;) {
      if (first != end) first = fill_piece(first, end, add, add_large);
      for (; next > (first == end ? -1 : first->letter); --next) settle_one_life(next);
    }
    solve_top();
    return {top_.graph, tables_, 1, false};
  }

  // By letter, from the highest down, and within that the largest first.
  std::vector<Answer> all_answers() const {
    std::vector<Letters> open(words_.size());
    for (const Set& set : top_.graph.sets)
      for (Word word : set.words()) open[word] |= set.guesses & words_.letters(word);
    std::vector<Answer> answers(words_.answer_count());
    for (Word word = 0; word < words_.size(); ++word)
      for (int letter : Members(open[word])) {
        const std::uint32_t number = words_.answer(word, letter);
        answers[number] = {letter, number, answers[number].words + 1};
      }
    const auto is_unused = [](const Answer& answer) { return answer.words == 0; };
    answers.erase(std::remove_if(answers.begin(), answers.end(), is_unused), answers.end());
    std::stable_sort(answers.begin(), answers.end(), [](const Answer& one, const Answer& other) {
      return std::pair(one.letter, one.words) > std::pair(other.letter, other.words);
    });
    return answers;
  }

  // Takes as many as should fit, by what the piece before took for its words, or fewer if they do
  // not. One that does not fit alone is itself taken piece by piece. Returns the first that is
  // left.
  template <class Item, class Fill, class FillLarge>
  const Item* fill_piece(const Item* first, const Item* end, const Fill& fill,
                         const FillLarge& fill_large) {
    constexpr double kPlanned = 0.85, kRetreat = 1.3, kForgetting = 0.93;
    for (const auto room = double(budget_.left());;) {
      const Item* last = first + 1;
      double words = double(size_of(*first));
      while (last != end && (words + size_of(*last)) * bytes_for_a_word_ < kPlanned * room)
        words += size_of(*last++);
      try {
        Piece piece(tools_, lives_, budget_.left(), words * bytes_for_a_word_);
        fill(Span<Item>{first, last}, piece);
        bytes_for_a_word_ = std::max((room - double(piece.budget.least_left())) / words,
                                     kForgetting * bytes_for_a_word_);
        return last;
      } catch (const std::bad_alloc&) {
        if (is_adding_ || (last == first + 1 && depth_ == kMostDepth)) throw;
        bytes_for_a_word_ = kRetreat * room / words;
      }
      if (last != first + 1) continue;
      PieceByPiece pieces(tools_, lives_, budget_.left(), bytes_for_a_word_ / 2, depth_ + 1);
      return fill_large(*first, pieces), last;
    }
  }

  std::size_t sum_id(std::size_t set, int letter) const {
    return top_.graph.sets.size() + set * words_.alphabet() + letter;
  }

  // The hits of one guess that are in a piece. Their parts number its starts.
  struct Hits {
    std::size_t id;
    Set set;
    std::vector<Part> parts;
  };

  template <class Fill>
  void add_hits(Span<Answer> answers, Budget& budget, const Fill& fill) {
    std::vector<bool> is_wanted(words_.answer_count());
    for (const Answer& answer : answers) is_wanted[answer.number] = true;
    std::vector<Root> starts;
    std::vector<Hits> guesses;
    for (std::size_t id = 0; id < top_.graph.sets.size(); ++id) {
      const Set& set = top_.graph.sets[id];
      expander_.expand(set.words().first, set.size, set.open, set.lives);
      for (const Branch& branch : expander_.branches) {
        Part part = expander_.parts[branch.part];
        if (part.kind != Part::kHit ||
            !is_wanted[words_.answer(expander_.list[branch.start], part.letter)])
          continue;
        if (guesses.empty() || guesses.back().id != sum_id(id, part.letter))
          guesses.push_back({sum_id(id, part.letter), holders_of(set, part.letter), {}});
        part.value = SetId(starts.size());
        guesses.back().parts.push_back(part);
        starts.push_back(expander_.start_of(branch, set.lives));
        budget.take(sizeof(Root) + sizeof(Part) + branch.size * sizeof(Word));
      }
    }
    const Filled filled = fill(starts);
    PagedVector<Table> read;  // The starts' tables, and then the sums so far.
    for (SetId id : filled.graph.starts) read.push_back(filled.tables[id]);
    for (Hits& hits : guesses) {
      hits.parts.emplace_back(SetId(read.size()), 0, Part::kHit, 0);
      hits.set.data = hits.parts.data(), hits.set.part_count = std::uint32_t(hits.parts.size());
      read.push_back(tables_[hits.id]);
      budget.take(most_bytes(hits.set) - stored_[hits.id].size());
    }
    is_adding_ = true;
    tools_.limits.share_out(guesses.size(), 1, [&](std::size_t at, std::size_t, int thread) {
      const auto add_up = [](auto&& solver) REPRIEVE_TARGET { return solver.add_up(); };
      store(guesses[at].id,
            with_solver(read.data(), tools_.spaces[thread], guesses[at].set, add_up));
    });
    is_adding_ = false;
  }

  // Each set's own table so far has one layer, for one life.
  void settle_one_life(int letter) {
    tools_.limits.share_out(
        top_.graph.sets.size(), 1, [&](std::size_t id, std::size_t, int thread) {
          Set set = top_.graph.sets[id];
          if (!(set.guesses >> letter & 1)) return;
          const Table* const known = set.guesses >> letter > 1 ? &tables_[id] : nullptr;
          const auto solve = [&](auto&& solver)
                                 REPRIEVE_TARGET { return solver.solve_one_life(known); };
          // The words follow the parts, so the earlier ones are passed over, and the later ones
          // stay.
          for (; set.part_count > 0 && int(set.data->letter) > letter; ++set.data) --set.part_count;
          set.guesses = bit<Letters>(letter);
          store(id, with_solver(tables_.data(), tools_.spaces[thread], set, solve));
          store(sum_id(id, letter), tables_[sum_id(id, letter)], 2);
        });
  }

  // The same set, but weighing only what its hits can lose, so that their sum has few digits.
  Set holders_of(Set set, int letter) const {
    set.weight = 0;
    for (Word word : set.words())
      set.weight += words_.letters(word) >> letter & 1 ? words_.weight(word) : 0;
    return set;
  }

  std::size_t most_bytes(const Set& set) const {
    return tools_.layout.shape(Rare(set.open) & tools_.layout.rare)
                   .layer(set.lives - 1)
                   .entries_up_to *
               digits_of(set.weight) +
           kLanes;
  }

  // From its layer for so many lives on. It may be the table that it replaces.
  void store(std::size_t id, Table table, int lives = 1) {
    Stored copy;
    if (table.end > lives) {
      const Shape& shape = tools_.layout.shape(table.own);
      table = table.from(shape, lives);
      copy.assign(table.data, table.data + table.bytes_before(shape, table.end) + kLanes);
      table.data = copy.data();
    }
    tables_[id] = copy.empty() ? Table{} : table;
    copy.swap(stored_[id]);
    budget_.give_back(copy.size()), budget_.take(stored_[id].size());
  }

  void put_sums_for_hits() {
    for (SetId id = 0; id < top_.graph.sets.size(); ++id) {
      Set& set = top_.graph.sets[id];
      std::vector<Part> parts;
      Letters summed = 0;
      for (const Part& part : set.parts()) {
        if (part.kind != Part::kHit)
          parts.push_back(part);
        else if (!(std::exchange(summed, summed | bit<Letters>(part.letter)) >> part.letter & 1))
          parts.emplace_back(SetId(sum_id(id, part.letter)), 0, Part::kHit, int(part.letter));
      }
      // A set's words follow its parts, so the new ones go to the end of the old.
      Part* const start = const_cast<Part*>(set.parts().last) - parts.size();
      std::copy(parts.begin(), parts.end(), start);
      set.data = start, set.part_count = std::uint32_t(parts.size());
    }
  }

  // Every miss closes a letter, which gives the order.
  void solve_top() {
    std::vector<SetId> levels[kLetters + 1];
    for (SetId id = 0; id < top_.graph.sets.size(); ++id)
      levels[count(top_.graph.sets[id].open)].push_back(id);
    for (const std::vector<SetId>& ids : levels)
      tools_.limits.share_out(ids.size(), 1, [&](std::size_t at, std::size_t, int thread) {
        const SetId id = ids[at];
        const auto solve = [&](auto&& solver)
                               REPRIEVE_TARGET { return solver.solve_from(tables_[id]); };
        store(id, with_solver(tables_.data(), tools_.spaces[thread], top_.graph.sets[id], solve));
      });
  }

  Tools& tools_;
  const Words& words_;
  const int lives_, depth_;
  Piece top_;
  Budget& budget_;
  double bytes_for_a_word_;
  bool is_adding_ = false;  // A piece that has changed some sums cannot be tried again.
  Expander expander_;
  PagedVector<Table> tables_;  // Those of the top's sets, and then the sums by set and letter.
  std::vector<Stored> stored_;
};

}  // namespace wins
REPRIEVE_TARGET_END
