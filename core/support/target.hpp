// The search is compiled once for each instruction set, each time in a namespace of its own.
//
// Only the code between the two macros uses the newer instructions. Includes must come before it,
// so that the linker cannot pick a copy of shared code that an older processor would trap on.
#pragma once

#include "bits.hpp"

// The portable build has vectors of 16 bytes: NEON, WebAssembly's, or on x86 those of SSSE3 and
// SSE4.1. The baseline, numbered -1, is for an x86 without these.
// The AVX-512 build has AVX2 too. It is for Ice Lake, Zen 4 and later.
#if REPRIEVE_INSTRUCTIONS == 0 && defined(__x86_64__)
#define REPRIEVE_SSSE3 1
#else
#define REPRIEVE_SSSE3 0
#endif
#define REPRIEVE_AVX2 (REPRIEVE_INSTRUCTIONS >= 1)
#define REPRIEVE_AVX512 (REPRIEVE_INSTRUCTIONS >= 2)

// clang-format off
#if REPRIEVE_AVX512
#define REPRIEVE_FEATURES \
  "avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512cd,avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq,gfni"
#define REPRIEVE_NAMESPACE namespace reprieve::avx512
#elif REPRIEVE_AVX2
#define REPRIEVE_FEATURES "avx2,bmi,bmi2,popcnt"
#define REPRIEVE_NAMESPACE namespace reprieve::avx2
#elif REPRIEVE_INSTRUCTIONS == 0
#define REPRIEVE_FEATURES "ssse3,sse4.1,popcnt"
#define REPRIEVE_NAMESPACE namespace reprieve::portable
#else
#define REPRIEVE_NAMESPACE namespace reprieve::baseline
#endif

#if defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#if REPRIEVE_AVX2 || REPRIEVE_SSSE3
// GCC 12 takes the undefined vectors in its own header for uninitialised ones.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#define REPRIEVE_QUOTED_PRAGMA(text) _Pragma(#text)
#define REPRIEVE_PRAGMA(text) REPRIEVE_QUOTED_PRAGMA(text)
// GCC does not apply its pragma to a lambda in a template, so those on a hot path carry this.
#define REPRIEVE_TARGET __attribute__((target(REPRIEVE_FEATURES)))
#if defined(__clang__)
#define REPRIEVE_TARGET_BEGIN \
  REPRIEVE_PRAGMA(clang attribute push(REPRIEVE_TARGET, apply_to = function)) REPRIEVE_NAMESPACE {
#define REPRIEVE_TARGET_END } REPRIEVE_PRAGMA(clang attribute pop)
#else
#define REPRIEVE_TARGET_BEGIN \
  REPRIEVE_PRAGMA(GCC push_options) REPRIEVE_PRAGMA(GCC target(REPRIEVE_FEATURES)) REPRIEVE_NAMESPACE {
#define REPRIEVE_TARGET_END } REPRIEVE_PRAGMA(GCC pop_options)
#endif
#else
#define REPRIEVE_TARGET
#define REPRIEVE_TARGET_BEGIN REPRIEVE_NAMESPACE {
#define REPRIEVE_TARGET_END }
#endif
// clang-format on

REPRIEVE_TARGET_BEGIN
// As `lowest`, and 64 if there is none.
REPRIEVE_INLINE int lowest_or_end(std::uint64_t bits) {
#if REPRIEVE_AVX2
  return int(_tzcnt_u64(bits));
#else
  return bits ? lowest(bits) : 64;
#endif
}

// Packs together the bits of a value that a mask picks. The mask has at most so many bytes.
template <int kBytes = 4>
class BitPacker {
 public:
#if REPRIEVE_AVX2
  REPRIEVE_INLINE explicit BitPacker(std::uint32_t mask) : mask_(mask) {}
  REPRIEVE_INLINE std::uint32_t operator()(std::uint32_t value) const {
    return _pext_u32(value, mask_);
  }

 private:
  std::uint32_t mask_;
#else
  REPRIEVE_INLINE explicit BitPacker(std::uint32_t mask) {
    for (int byte = 0; byte < kBytes; ++byte) {
      rows_[byte] = kPackedBytes.packed[mask >> 8 * byte & 255];
      scales_[byte] = byte ? scales_[byte - 1] * (rows_[byte - 1][255] + 1u) : 1;
    }
  }
  REPRIEVE_INLINE std::uint32_t operator()(std::uint32_t value) const {
    std::uint32_t packed = rows_[0][value & 255];
    for (int byte = 1; byte < kBytes; ++byte)
      packed += rows_[byte][value >> 8 * byte & 255] * scales_[byte];
    return packed;
  }

 private:
  const std::uint8_t* rows_[kBytes];
  std::uint32_t scales_[kBytes];
#endif
};

REPRIEVE_INLINE std::uint32_t pack_bits(std::uint32_t value, std::uint32_t mask) {
  return BitPacker(mask)(value);
}
REPRIEVE_TARGET_END
