// The search is compiled once for each instruction set, each time in a namespace of its own.
//
// Only the code between the two macros uses the newer instructions. Includes must come before it,
// so that the linker cannot pick a copy of shared code that an older processor would trap on.
#pragma once

#include "bits.hpp"

// The AVX-512 build has AVX2 too. It is for Ice Lake, Zen 4 and later.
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
#endif

#if REPRIEVE_AVX2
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
#define REPRIEVE_TARGET_BEGIN namespace reprieve::portable {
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

// The bits of `value` that `mask` picks, packed together.
REPRIEVE_INLINE std::uint32_t pack_bits(std::uint32_t value, std::uint32_t mask) {
#if REPRIEVE_AVX2
  return _pext_u32(value, mask);
#else
  std::uint32_t packed = 0;
  for (std::uint32_t next = 1; value & mask; next *= 2, mask &= mask - 1)
    packed |= value & mask & -mask ? next : 0;
  return packed;
#endif
}
REPRIEVE_TARGET_END
