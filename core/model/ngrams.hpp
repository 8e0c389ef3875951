// An interpolated, modified Kneser-Ney model of the next letter, as an automaton.
#pragma once

#include <array>
#include <cmath>
#include <numeric>

#include "trie.hpp"

namespace reprieve::model {

class Ngrams {
 public:
  struct Step {
    float chance;
    Node state;
  };

  // `text` has kEdge around each word, once between two.
  Ngrams(const std::vector<Letter>& text, int order, int symbols) : symbols_(symbols) {
    std::vector<std::uint32_t> places(text.size() - 1);
    std::iota(places.begin(), places.end(), 0);
    const Trie trie(text, places, order);
    grams_.resize(trie.size());
    for (Node node = 0; node < trie.size(); ++node) {
      grams_[node].children = trie.children(node);
      grams_[node].letter = trie.letters[node];
    }
    estimate(trie.levels, link(trie));
  }

  Node start() const { return child(kRoot, kEdge); }

  Step step(Node state, Letter letter) const {
    for (float scale = 1;; state = grams_[state].tail) {
      if (const Node next = child(state, letter)) return {scale * grams_[next].chance, after(next)};
      scale *= grams_[state].spare;
      if (state == kRoot) return {scale / float(symbols_), kRoot};
    }
  }

  // The `step` of every symbol.
  void steps(Node state, Step* all, float scale = 1) const {
    const Gram& context = grams_[state];
    if (state == kRoot) {
      std::fill_n(all, symbols_, Step{scale * context.spare / float(symbols_), kRoot});
    } else {
      steps(context.tail, all, scale * context.spare);
    }
    for (Node next = context.children.first, end = context.children.end(); next < end; ++next)
      all[grams_[next].letter] = {scale * grams_[next].chance, after(next)};
  }

  void prefetch(Node state) const { __builtin_prefetch(&grams_[grams_[state].children.first]); }

  struct Fit {
    float whole;  // The logarithm of the word's chance,
    float worst;  // and of its least likely letter's.
  };

  Fit fit(Word word) const {
    double chance = 1;
    float worst = 1;
    Node state = start();
    for (int place = 0; place <= word.length; ++place) {
      const Step next = step(state, word.letters[place]);
      chance = std::max(chance * next.chance, 1e-280);
      worst = std::min(worst, next.chance);
      state = next.state;
    }
    return {float(std::log(chance)), rough_log(worst)};
  }

  // Spells a random word and returns its length, or 0 if it would be longer than `longest`.
  int draw(Random& random, int longest, Letter* letters) const {
    Node state = start();
    for (int length = 0;; ++length) {
      const Letter letter = draw_letter(random, state);
      if (letter == kEdge) return length;
      if (length == longest) return 0;
      letters[length] = letter;
      state = step(state, letter).state;
    }
  }

 private:
  struct Gram {
    Children children;
    Node tail = kRoot;  // The same without its first letter.
    float chance = 0;   // Of its last letter after the others.
    float own = 0;      // The part of that chance which does not come from the tail.
    float spare = 1;    // As a context, the share that it leaves to its tail.
    Letter letter;
  };

  Node child(Node node, Letter letter) const {
    return grams_[node].children.find(letter, [&](Node next) { return grams_[next].letter; });
  }

  Node after(Node gram) const { return grams_[gram].children.count ? gram : grams_[gram].tail; }

  Letter draw_letter(Random& random, Node state) const {
    for (;; state = grams_[state].tail) {
      const Gram& context = grams_[state];
      float left = random.fraction() - context.spare;
      for (Node next = context.children.first; left >= 0 && next < context.children.end(); ++next)
        if ((left -= grams_[next].own) < 0) return grams_[next].letter;
      if (state == kRoot) return Letter(random.bits() % symbols_);
    }
  }

  // Finds each n-gram's tail. Returns how many different letters come before each n-gram, or
  // its plain count where none can.
  std::vector<std::uint32_t> link(const Trie& trie) {
    std::vector<std::uint32_t> counts(trie.size());
    for (Node node = 1; node < trie.size(); ++node)
      for (Node next = trie.firsts[node]; next < trie.firsts[node + 1]; ++next)
        ++counts[grams_[next].tail = child(grams_[node].tail, trie.letters[next])];
    for (Node node = 1; node < trie.size(); ++node)
      if (counts[node] == 0) counts[node] = trie.counts[node];
    return counts;
  }

  // What to take from counts of 1, 2 and more: Chen and Goodman's estimates.
  static std::array<float, 4> discounts(const std::uint32_t* begin, const std::uint32_t* end) {
    float seen[6] = {1, 1, 1, 1, 1, 1};
    for (; begin < end; ++begin) ++seen[std::min(*begin, 5u)];
    const float ratio = seen[1] / (seen[1] + 2 * seen[2]);
    std::array<float, 4> taken{};
    for (int count = 1; count <= 3; ++count) {
      const float times = float(count);
      taken[count] = std::clamp(times - (times + 1) * ratio * seen[count + 1] / seen[count],
                                0.3f * times, 0.95f * times);
    }
    return taken;
  }

  void estimate(const std::vector<Node>& levels, const std::vector<std::uint32_t>& counts) {
    for (std::size_t depth = 0; depth + 2 < levels.size(); ++depth) {
      const auto taken =
          discounts(counts.data() + levels[depth + 1], counts.data() + levels[depth + 2]);
      for (Node node = levels[depth]; node < levels[depth + 1]; ++node) {
        const Node begin = grams_[node].children.first, end = grams_[node].children.end();
        if (begin == end) continue;
        float total = 0, spare = 0;
        for (Node next = begin; next < end; ++next) {
          total += float(counts[next]);
          spare += taken[std::min(counts[next], 3u)];
        }
        grams_[node].spare = spare / total;
        for (Node next = begin; next < end; ++next) {
          Gram& gram = grams_[next];
          const float below = node == kRoot ? 1 / float(symbols_) : grams_[gram.tail].chance;
          gram.own = (float(counts[next]) - taken[std::min(counts[next], 3u)]) / total;
          gram.chance = gram.own + spare / total * below;
        }
      }
    }
  }

  int symbols_;
  BigVector<Gram> grams_;
};

}  // namespace reprieve::model
