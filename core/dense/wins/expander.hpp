// Splits one set by every letter that is worth a guess.
#pragma once

#include "graph.hpp"
#include "support/target.hpp"

REPRIEVE_TARGET_BEGIN
namespace wins {
using namespace reprieve::wins;

// A settled set that a guess leads to. Its words are in the expander's `list`.
struct Branch {
  std::uint32_t start, size;
  Letters open;
  std::uint32_t part;  // The part that is to hold its number.
};

class Expander {
 public:
  Expander(const Words& words, Rare rare, bool uses_dominance)
      : words_(words),
        rare_(rare),
        uses_dominance_(uses_dominance),
        groups_(words.answer_count()) {}

  // What the last call found.
  std::vector<Part> parts;
  std::vector<Branch> branches;
  PagedVector<Word> list;

  // Plays the letters that all these words hold.
  std::vector<Root> settled(const WordList& members, int lives) {
    clear();
    smallest_set_ = 2;
    Group group{0, used_ = std::uint32_t(members.size())};
    list.assign(members.begin(), members.end());
    for (Word word : list) group.add(words_.letters(word));
    settle(group, ~Letters{0}, 0, Part::kHit);
    smallest_set_ = 3;
    std::vector<Root> starts;
    for (const Branch& branch : branches) starts.push_back(start_of(branch, lives));
    return starts;
  }

  Root start_of(const Branch& branch, int lives) const {
    return {WordList(&list[branch.start], &list[branch.start] + branch.size), branch.open, lives};
  }

  // Given: a settled set. Then: `parts` has the amounts of each guess, in the order of Set::parts,
  // and each that is no term has a branch. The caller numbers those, and gives the set its data.
  Set expand(const Word* members, std::uint32_t size, Letters open, int lives) {
    clear();
    Set set{open, count_answers(members, size, open), 0, lives, size, 0, nullptr};
    for (const Word* word = members; word != members + size; ++word)
      set.weight += words_.weight(*word);
    sort_hits(members, size, set.guesses);
    for (Letters rest = set.guesses; rest;) {
      const int letter = highest(rest);
      rest ^= bit<Letters>(letter);
      const Letters others = open ^ bit<Letters>(letter);
      if (lives > 1 && !(Letters{rare_} >> letter & 1)) add_miss(members, size, others, letter);
      for (std::uint32_t answer : answers_[letter])
        if (groups_[answer].size > 1) settle(groups_[answer], others, letter, Part::kHit);
    }
    for (int letter : Members(open)) {
      for (std::uint32_t answer : answers_[letter]) groups_[answer] = {};
      answers_[letter].clear();
    }
    set.part_count = std::uint32_t(parts.size());
    return set;
  }

 private:
  struct Group {
    std::uint32_t start = 0, size = 0;
    Letters some = 0, all = ~Letters{0};

    REPRIEVE_INLINE void add(Letters letters) { some |= letters, all &= letters; }
  };

  void clear() { parts.clear(), branches.clear(), used_ = 0; }

  void reserve(std::size_t words) {
    if (list.size() < used_ + words) list.resize((used_ + words) * 5 / 4);
  }

  // Counts the words of each answer, and returns the letters that no other dominates.
  Letters count_answers(const Word* members, std::uint32_t size, Letters open) {
    for (const Word* word = members; word != members + size; ++word) {
      const Letters letters = words_.letters(*word);
      for (int letter : Members(letters & open)) {
        const std::uint32_t answer = words_.answer(*word, letter);
        if (groups_[answer].size++ == 0) answers_[letter].push_back(answer);
        groups_[answer].add(letters);
      }
    }
    if (!uses_dominance_) return open;
    // A letter gives way only to one that still stands, so of twins the highest is left.
    Letters guesses = open;
    for (int letter : Members(open)) {
      Letters companions = guesses ^ bit<Letters>(letter);
      for (std::uint32_t answer : answers_[letter]) companions &= groups_[answer].all;
      if (companions) guesses ^= bit<Letters>(letter);
    }
    return guesses;
  }

  void sort_hits(const Word* members, std::uint32_t size, Letters guesses) {
    for (int letter : Members(guesses))
      for (std::uint32_t answer : answers_[letter])
        groups_[answer].start = used_ += groups_[answer].size;
    reserve(0);
    for (const Word* word = members + size; word-- != members;)
      for (int letter : Members(words_.letters(*word) & guesses))
        list[--groups_[words_.answer(*word, letter)].start] = *word;
  }

  void add_miss(const Word* members, std::uint32_t size, Letters open, int letter) {
    reserve(size);
    Group group{used_};
    for (const Word* word = members; word != members + size; ++word) {
      const Letters letters = words_.letters(*word), missed = (letters >> letter & 1) - 1;
      list[group.start + group.size] = *word;
      group.size -= std::uint32_t(missed);
      group.some |= letters & missed, group.all &= letters | ~missed;
    }
    used_ += group.size;
    settle(group, open, letter, Part::kMiss);
  }

  // Plays the open letters that every word holds, which cannot miss.
  void settle(Group group, Letters open, int letter, Part::Kind kind) {
    if (group.size < smallest_set_) return add_term(group, open, letter, kind);
    if (const Letters sure = group.all & open) {
      while (group.size > 0) settle(take_alike(group, sure), open & ~sure, letter, kind);
      return;
    }
    branches.push_back({group.start, group.size, open & group.some, std::uint32_t(parts.size())});
    parts.emplace_back(0, Rare(group.all & rare_ & ~bit<Letters>(letter)), kind, letter);
  }

  // Moves out the words that hold the sure letters where the first one does.
  Group take_alike(Group& group, Letters sure) {
    reserve(group.size);
    Group alike{used_};
    Word* const members = &list[group.start];
    const Word first = members[0];
    std::uint32_t left = 0;
    for (const Word* word = members; word != members + group.size; ++word) {
      if (words_.agree(first, *word, sure))
        list[alike.start + alike.size++] = *word, alike.add(words_.letters(*word));
      else
        members[left++] = *word;
    }
    used_ += alike.size;
    group.size = left;
    return alike;
  }

  // Two words lose the lighter on their last life, unless a letter of both tells them apart.
  void add_term(const Group& group, Letters open, int letter, Part::Kind kind) {
    const Word* const pair = &list[group.start];
    if (group.size < 2 || !words_.agree(pair[0], pair[1], group.all & open)) return;
    parts.emplace_back(std::min(words_.weight(pair[0]), words_.weight(pair[1])),
                       Rare(group.some & rare_),
                       kind == Part::kMiss ? Part::kTwoLives : Part::kOneLife, letter);
  }

  const Words& words_;
  const Rare rare_;
  const bool uses_dominance_;
  std::uint32_t smallest_set_ = 3, used_ = 0;
  std::vector<Group> groups_;                                 // By answer.
  std::array<std::vector<std::uint32_t>, kLetters> answers_;  // Those counted, by letter.
};

}  // namespace wins
REPRIEVE_TARGET_END
