// What every part of the letter model shares: letters as numbers, hashes and random numbers.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>

namespace reprieve::model {

using Letter = std::uint8_t;
constexpr Letter kEdge = 0;  // It stands before and after every word.
constexpr int kLongest = 64;
constexpr int kMostSymbols = 256;

struct Word {
  const Letter* letters;  // With kEdge after the last.
  int length;
};

// Called often during long work, which it may end by throwing.
using Poll = std::function<void()>;

inline std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  hash = (hash + value + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
  hash = (hash ^ hash >> 31) * 0x94d049bb133111eb;
  return hash ^ hash >> 29;
}

template <class Symbol>
std::uint64_t hash_of(const Symbol* symbols, int length) {
  std::uint64_t hash = 0;
  for (int place = 0; place < length; ++place) hash = mix(hash, symbols[place]);
  return hash;
}

// Within 0.06 of the logarithm, which is close enough for an input of the ranker.
inline float rough_log(float value) {
  std::int32_t bits;
  std::memcpy(&bits, &value, sizeof bits);
  return float(bits - 0x3f800000) * (0.693147f / float(1 << 23));
}

// The standard library's distributions differ from one platform to the next.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(mix(seed, 0)) {}
  std::uint64_t bits() { return mix(seed_, ++drawn_); }
  float fraction() { return float(bits() >> 40) / float(1 << 24); }

 private:
  std::uint64_t seed_, drawn_ = 0;
};

}  // namespace reprieve::model
