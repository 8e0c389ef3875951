// A small neural network that says how much likelier a word is than the n-grams make it.
#pragma once

#include "features.hpp"

namespace reprieve::model {

class Ranker {
 public:
  // It starts with no opinion. A longer list gets more room for marks.
  explicit Ranker(std::size_t words) {
    while (rows_ < words / 16 && rows_ < 16384) rows_ *= 2;
    weights_.resize(kMarksAt + rows_ * kWide);
    Random random(1);
    for (int at = 0; at < kOutputAt; ++at) weights_[at] = (random.fraction() - 0.5f) * 0.5f;
  }

  std::string_view weights() const {
    return {reinterpret_cast<const char*>(weights_.data()), weights_.size() * sizeof(float)};
  }

  // Takes weights from outside, unless they are of another shape or could overflow a score.
  bool adopt(std::string_view bytes) {
    if (bytes.size() != weights().size()) return false;
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(float)) {
      float weight;
      std::memcpy(&weight, &bytes[at], sizeof weight);
      if (!(std::abs(weight) < 1e4f)) return false;
    }
    std::memcpy(weights_.data(), bytes.data(), bytes.size());
    return true;
  }

  float score(const Features& features) const {
    Layers layers;
    return run(features, layers);
  }

  // One step of gradient descent on the logistic loss.
  void train(const Features& features, bool is_real, float rate) {
    Layers layers;
    const float chance =
        1 / (1 + std::exp(std::clamp(kPriorOdds - run(features, layers), -30.f, 30.f)));
    const float error = float(is_real) - chance;
    if (std::abs(error) < 0.002f) return;
    const float step = rate * error;
    float* const weights = weights_.data();
    float narrow[kNarrow], wide[kWide];
    for (int unit = 0; unit < kNarrow; ++unit)
      narrow[unit] = layers.narrow[unit] > 0 ? step * weights[kOutputAt + unit] : 0;
    add<kNarrow>(weights + kOutputAt, layers.narrow, step);
    add<kNarrow>(weights + kBiasAt, narrow, 1);
    std::fill_n(wide, kWide, 0.f);
    for (int at = 0; at < layers.actives; ++at) {
      const int unit = layers.active[at];
      float* const row = weights + kMiddleAt + unit * kNarrow;
      wide[unit] = dot(row, narrow);
      add<kNarrow>(row, narrow, layers.wide[unit]);
    }
    for (int at = 0; at < kMeasures; ++at)
      add<kWide>(weights + at * kWide, wide, features.measures[at]);
    for (int at = 0; at < features.marked; ++at)
      add<kWide>(weights + row_of(features.marks[at]), wide, 1);
  }

 private:
  static constexpr int kWide = 48, kNarrow = 16;
  static constexpr int kMiddleAt = kMeasures * kWide;
  static constexpr int kBiasAt = kMiddleAt + kWide * kNarrow;
  static constexpr int kOutputAt = kBiasAt + kNarrow;
  static constexpr int kMarksAt = kOutputAt + kNarrow;
  static constexpr float kPriorOdds = 2;  // As a logarithm, against a word being real.

  struct Layers {
    float wide[kWide], narrow[kNarrow];
    int active[kWide], actives;  // The wide units above zero.
  };

  template <int size>
  static void add(float* __restrict sums, const float* __restrict row, float times) {
#pragma GCC unroll 12
    for (int at = 0; at < size; ++at) sums[at] += times * row[at];
  }

  // Four sums, as the compiler may not reorder one to use vectors.
  static float dot(const float* one, const float* other) {
    float sums[4] = {};
    for (int at = 0; at < kNarrow; at += 4)
      for (int lane = 0; lane < 4; ++lane) sums[lane] += one[at + lane] * other[at + lane];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }

  std::size_t row_of(std::uint16_t mark) const { return kMarksAt + (mark & (rows_ - 1)) * kWide; }

  float run(const Features& features, Layers& layers) const {
    const float* const weights = weights_.data();
    float wide[kWide] = {}, narrow[kNarrow];
    for (int at = 0; at < features.marked; ++at)
      add<kWide>(wide, weights + row_of(features.marks[at]), 1);
    for (int at = 0; at < kMeasures; ++at)
      add<kWide>(wide, weights + at * kWide, features.measures[at]);
    std::copy_n(wide, kWide, layers.wide);
    int actives = 0;
    for (int unit = 0; unit < kWide; ++unit) {
      layers.active[actives] = unit;
      actives += layers.wide[unit] > 0;
    }
    layers.actives = actives;
    std::copy_n(weights + kBiasAt, kNarrow, narrow);
    for (int at = 0; at < actives; ++at) {
      const int unit = layers.active[at];
      add<kNarrow>(narrow, weights + kMiddleAt + unit * kNarrow, layers.wide[unit]);
    }
    for (int unit = 0; unit < kNarrow; ++unit) layers.narrow[unit] = std::max(narrow[unit], 0.f);
    return dot(layers.narrow, weights + kOutputAt);
  }

  std::size_t rows_ = 64;
  BigVector<float> weights_;
};

}  // namespace reprieve::model
