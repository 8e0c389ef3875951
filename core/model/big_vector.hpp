// A vector on huge pages, for tables that are read at random and would miss the TLB each time.
#pragma once

#include <new>
#include <vector>

#include "support/system.hpp"

namespace reprieve::model {

template <class Item>
struct HugePages {
  using value_type = Item;

  HugePages() = default;
  template <class Other>
  HugePages(const HugePages<Other>&) {}

  Item* allocate(std::size_t count) {
    const std::size_t unit = unit_for(count);
    const std::size_t bytes = (count * sizeof(Item) + unit - 1) / unit * unit;
    void* const memory = ::operator new(bytes, std::align_val_t(unit));
    if (unit == kPage) prefer_huge_pages(memory, bytes);
    return static_cast<Item*>(memory);
  }

  void deallocate(Item* items, std::size_t count) {
    ::operator delete(items, std::align_val_t(unit_for(count)));
  }

  bool operator==(const HugePages&) const { return true; }
  bool operator!=(const HugePages&) const { return false; }

 private:
  static constexpr std::size_t kPage = std::size_t{2} << 20, kCacheLine = 64;

  static std::size_t unit_for(std::size_t count) {
    return count * sizeof(Item) >= kPage / 2 ? kPage : kCacheLine;
  }
};

template <class Item>
using BigVector = std::vector<Item, HugePages<Item>>;

}  // namespace reprieve::model
