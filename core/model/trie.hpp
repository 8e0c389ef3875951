// A counted trie of pieces of a text. Nodes are numbered breadth first, so siblings are adjacent.
#pragma once

#include <algorithm>
#include <vector>

#include "basics.hpp"
#include "big_vector.hpp"

namespace reprieve::model {

using Node = std::uint32_t;
constexpr Node kRoot = 0;  // No node's child, so it also stands for "none".

// Finds a node's child without reading the others, for all but the rarer letters.
struct Children {
  static constexpr int kMasked = 32;

  Node end() const { return first + count; }

  template <class LetterOf>
  Node find(Letter letter, LetterOf letter_of) const {
    if (letter < kMasked)
      return mask >> letter & 1 ? first + ones(mask & ((1u << letter) - 1)) : kRoot;
    for (Node node = first + ones(mask); node < end(); ++node)
      if (letter_of(node) == letter) return node;
    return kRoot;
  }

  Node first;
  std::uint32_t count, mask;

 private:
  // Where the instruction cannot be assumed, the built-in is a slower call.
  static std::uint32_t ones(std::uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
  }
};

struct Trie {
  // A piece runs from one of `starts` through the next kEdge, or for `deepest` letters.
  Trie(const std::vector<Letter>& text, const std::vector<std::uint32_t>& starts, int deepest)
      : letters{kEdge}, counts{std::uint32_t(starts.size())}, levels{0, 1} {
    std::vector<std::uint64_t> pieces(starts.begin(), starts.end());
    std::vector<std::uint32_t> begins{0};
    for (auto* column : {&begins, &counts, &firsts}) column->reserve(text.size());
    for (int depth = 0; levels[depth] < levels[depth + 1]; ++depth) {
      for (Node node = levels[depth]; node < levels[depth + 1]; ++node) {
        firsts.push_back(size());
        if (depth == deepest || (depth > 1 && letters[node] == kEdge)) continue;
        const std::uint32_t begin = begins[node], end = begin + counts[node];
        bool sorted = true;
        for (std::uint32_t at = begin; at < end; ++at) {
          const auto start = std::uint32_t(pieces[at]);
          pieces[at] = std::uint64_t{text[start + depth]} << 32 | start;
          sorted &= at == begin || pieces[at - 1] < pieces[at];
        }
        if (!sorted) group_by_letter(pieces.data() + begin, end - begin);
        for (std::uint32_t at = begin; at < end; ++at) {
          if (at == begin || letter_of(pieces[at]) != letters.back()) {
            letters.push_back(letter_of(pieces[at]));
            counts.push_back(0);
            begins.push_back(at);
          }
          ++counts.back();
        }
      }
      levels.push_back(size());
    }
    firsts.push_back(size());
  }

  Node size() const { return Node(letters.size()); }
  int depths() const { return int(levels.size()) - 2; }

  Children children(Node node) const {
    Children found{firsts[node], firsts[node + 1] - firsts[node], 0};
    for (Node next = found.first; next < found.end() && letters[next] < Children::kMasked; ++next)
      found.mask |= 1u << letters[next];
    return found;
  }

  std::vector<Letter> letters;
  std::vector<std::uint32_t> counts;
  std::vector<Node> firsts;  // The children of a node end where those of the next begin.
  std::vector<Node> levels;  // The first node of each depth.

 private:
  static Letter letter_of(std::uint64_t piece) { return Letter(piece >> 32); }

  static void group_by_letter(std::uint64_t* pieces, std::uint32_t count) {
    if (count < 32) {
      for (std::uint32_t next = 1; next < count; ++next)
        for (std::uint32_t at = next; at > 0 && pieces[at] < pieces[at - 1]; --at)
          std::swap(pieces[at], pieces[at - 1]);
      return;
    }
    std::uint32_t places[kMostSymbols + 1] = {};
    const std::vector<std::uint64_t> unsorted(pieces, pieces + count);
    for (const auto piece : unsorted) ++places[letter_of(piece) + 1];
    for (int letter = 0; letter < kMostSymbols; ++letter) places[letter + 1] += places[letter];
    for (const auto piece : unsorted) pieces[places[letter_of(piece)]++] = piece;
  }
};

}  // namespace reprieve::model
