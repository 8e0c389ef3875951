#include "system.hpp"

#include <cstdint>
#include <new>

#if defined(_WIN32)
#include <windows.h>
#else
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif
#if REPRIEVE_NEWEST_BUILD || REPRIEVE_BASELINE
#include <cpuid.h>
#endif

namespace reprieve {

#if defined(_WIN32)

void* map_pages(std::size_t bytes) {
  void* const start = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (!start) throw std::bad_alloc();
  return start;
}

void unmap_pages(void* start, std::size_t) { VirtualFree(start, 0, MEM_RELEASE); }

#else

void* map_pages(std::size_t bytes) {
  void* const start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  return start;
}

void unmap_pages(void* start, std::size_t bytes) { munmap(start, bytes); }

#endif

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

void trim_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

#if REPRIEVE_BASELINE

bool runs_portable_build() {
  static const bool runs = [] {
    constexpr unsigned kWanted = bit_SSSE3 | bit_SSE4_1 | bit_POPCNT;
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    return __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & kWanted) == kWanted;
  }();
  return runs;
}

#endif

#if REPRIEVE_NEWEST_BUILD

// __builtin_cpu_supports needs a runtime library that not every toolchain links.
static Instructions ask_processor() {
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0, saved = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !has(ecx, bit_OSXSAVE | bit_AVX | bit_POPCNT))
    return Instructions::kPortable;

  // The registers that the operating system saves when it switches threads.
  constexpr unsigned kAvxRegisters = 0x6, kAvx512Registers = 0xe6;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
  if (!has(saved, kAvxRegisters) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
      !has(ebx, bit_AVX2 | bit_BMI | bit_BMI2))
    return Instructions::kPortable;

  const bool has_avx512 =
      has(saved, kAvx512Registers) &&
      has(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL | bit_AVX512CD) &&
      has(ecx,
          bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512BITALG | bit_AVX512VPOPCNTDQ | bit_GFNI);
  return has_avx512 ? Instructions::kAvx512 : Instructions::kAvx2;
}

Instructions newest_instructions() {
  static const Instructions newest = ask_processor();  // In a virtual machine, asking is slow.
  return newest;
}

#else

Instructions newest_instructions() { return Instructions::kPortable; }

#endif

}  // namespace reprieve
