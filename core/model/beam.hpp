// Spells words that fit a board, a letter at a time. Likely beginnings are all kept. Of the others
// an even sample is kept, each standing for those dropped, so that sums over the beam are unbiased.
#pragma once

#include "tables.hpp"

namespace reprieve::model {

constexpr Letter kBlank = kEdge;  // On a board, where no edge can be.

class Beam {
 public:
  Beam(const Ngrams& ngrams, const std::vector<float>& pairs, int symbols, Word board,
       const std::vector<Letter>& allowed, std::size_t width)
      : length_(board.length), layers_(length_ + 1) {
    const std::vector<float> ahead = look_ahead(pairs, symbols, board, allowed);
    layers_[0].push_back({1, 0, ngrams.start(), 0, kEdge});
    std::vector<Path> paths;
    std::vector<float> promises;
    Ngrams::Step steps[kMostSymbols];
    for (int place = 0; place < length_; ++place) {
      const Letter shown = board.letters[place];
      const std::vector<Path>& before = layers_[place];
      paths.resize(before.size() * (shown == kBlank ? allowed.size() : 1));
      promises.resize(paths.size());
      std::size_t count = 0;
      for (std::uint32_t parent = 0; parent < before.size(); ++parent) {
        const Path& path = before[parent];
        if (parent + 4 < before.size()) ngrams.prefetch(before[parent + 4].state);
        const auto extend = [&](Letter letter, Ngrams::Step step) {
          const float weight = path.weight * step.chance;
          promises[count] = weight * ahead[place * symbols + letter];
          paths[count++] = {weight, path.log_copies, step.state, parent, letter};
        };
        if (shown != kBlank) {
          extend(shown, ngrams.step(path.state, shown));
          continue;
        }
        ngrams.steps(path.state, steps);
        for (const Letter letter : allowed) extend(letter, steps[letter]);
      }
      layers_[place + 1] = thin(paths, promises, width);
    }
  }

  std::size_t size() const { return layers_.back().size(); }
  float log_copies(std::size_t index) const { return layers_.back()[index].log_copies; }

  void spell(std::size_t index, Letter* letters) const {
    for (int place = length_; place > 0; --place) {
      letters[place - 1] = layers_[place][index].letter;
      index = layers_[place][index].parent;
    }
  }

 private:
  struct Path {
    float weight;      // Its chance times its copies, on its layer's own scale.
    float log_copies;  // The logarithm of how many paths it stands for.
    Node state;
    std::uint32_t parent;
    Letter letter;
  };

  // For each place and letter, how well the rest of the board can follow, by pairs of letters.
  static std::vector<float> look_ahead(const std::vector<float>& pairs, int symbols, Word board,
                                       const std::vector<Letter>& allowed) {
    std::vector<float> ahead(board.length * symbols);
    for (int place = board.length - 1; place >= 0; --place) {
      float* const here = &ahead[place * symbols];
      const Letter next = board.letters[place + 1];
      const bool is_open = place + 1 < board.length && next == kBlank;
      float most = 1e-30f;
      for (int letter = 0; letter < symbols; ++letter) {
        const float* const row = &pairs[letter * symbols];
        if (is_open) {
          for (const Letter filler : allowed) here[letter] += row[filler] * here[symbols + filler];
        } else {
          here[letter] = row[next];
        }
        most = std::max(most, here[letter]);
      }
      for (int letter = 0; letter < symbols; ++letter) here[letter] /= most;
    }
    return ahead;
  }

  // The promise above which a path is sure to stay, if about `width` are to.
  static float threshold(const std::vector<float>& promises, std::size_t width) {
    const float total = std::accumulate(promises.begin(), promises.end(), 0.f);
    const float least = std::max(total * 1e-6f, 1e-35f);
    if (promises.size() <= width) return least;
    float bar = total / float(width);
    for (int round = 0; round < 8 && bar > least; ++round) {
      float rest = 0;
      std::size_t sure = 0;
      for (const float promise : promises) {
        const bool stays = promise > bar;
        sure += stays;
        rest += promise * float(!stays);
      }
      if (sure >= width || float(sure) + rest / bar > 0.9f * float(width)) break;
      bar = rest / float(width - sure);
    }
    return std::max(bar, least);
  }

  static std::vector<Path> thin(const std::vector<Path>& paths, const std::vector<float>& promises,
                                std::size_t width) {
    const float bar = threshold(promises, width);
    std::vector<Path> kept;
    kept.reserve(std::min(width + 1, paths.size()));
    float owed = bar / 2, heaviest = 1e-35f;
    for (std::size_t at = 0; at < paths.size(); ++at) {
      float boost = 1;
      if (promises[at] < bar) {
        if ((owed += promises[at]) < bar) continue;
        owed -= bar;
        boost = std::min(bar / promises[at], 1e9f);
      }
      if (kept.size() == 2 * width) break;  // Only rounding could bring so many.
      Path& path = kept.emplace_back(paths[at]);
      path.log_copies += boost > 1 ? std::log(boost) : 0;
      path.weight *= boost;
      heaviest = std::max(heaviest, path.weight);
    }
    for (Path& path : kept) path.weight /= heaviest;
    return kept;
  }

  int length_;
  std::vector<std::vector<Path>> layers_;
};

}  // namespace reprieve::model
