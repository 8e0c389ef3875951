// A vector on huge pages, for tables that are read at random and would miss the TLB each time.
#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <new>
#include <vector>

namespace reprieve::model {

template <class Item>
struct HugePages {
  using value_type = Item;

  HugePages() = default;
  template <class Other>
  HugePages(const HugePages<Other>&) {}

  Item* allocate(std::size_t count) {
    constexpr std::size_t kPage = std::size_t{2} << 20, kCacheLine = 64;
    const std::size_t unit = count * sizeof(Item) >= kPage / 2 ? kPage : kCacheLine;
    const std::size_t bytes = (count * sizeof(Item) + unit - 1) / unit * unit;
    void* memory = nullptr;
    if (posix_memalign(&memory, unit, bytes) != 0) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (unit == kPage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<Item*>(memory);
  }

  void deallocate(Item* items, std::size_t) { std::free(items); }
  bool operator==(const HugePages&) const { return true; }
  bool operator!=(const HugePages&) const { return false; }
};

template <class Item>
using BigVector = std::vector<Item, HugePages<Item>>;

}  // namespace reprieve::model
