// Zeroed memory straight from the system, so that freeing it lowers the resident size at once.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

#include "system.hpp"

namespace reprieve {

class Pages {
 public:
  Pages() = default;

  enum class Contents { kZeros, kAnything };

  explicit Pages(std::size_t bytes, Contents contents = Contents::kZeros) {
    const bool suits_spare = bytes >= kSpareBytes / 4 && bytes <= kSpareBytes;
    const std::size_t size =
        suits_spare ? kSpareBytes : bytes + (bytes >= kHugePage ? kHugePage : 0);
    void* start = suits_spare ? take_spare(contents == Contents::kZeros ? bytes : 0) : nullptr;
    if (!start) start = map_pages(size);
    mapping_ = {start, Unmap{size}};
    data_ = static_cast<char*>(start);
    if (bytes < kHugePage) return;
    data_ += -reinterpret_cast<std::uintptr_t>(data_) % kHugePage;
    prefer_huge_pages(data_, bytes);
  }

  template <class Item>
  Item* as() const {
    return reinterpret_cast<Item*>(data_);
  }

 private:
  static constexpr std::size_t kHugePage = std::size_t{2} << 20;

  struct Unmap {
    std::size_t size;
    void operator()(void* start) const {
      if (size == kSpareBytes)
        for (std::atomic<void*>& spare : spares_)
          if (!(start = spare.exchange(start))) return;
      unmap_pages(start, size);
    }
  };

  // A few small blocks are kept for the next user, as fresh pages take longer than a hint's search.
  static constexpr std::size_t kSpareBytes = std::size_t{1} << 18;
  static inline std::atomic<void*> spares_[4] = {};

  static void* take_spare(std::size_t zeros) {
    for (std::atomic<void*>& spare : spares_)
      if (void* const start = spare.exchange(nullptr)) return std::memset(start, 0, zeros);
    return nullptr;
  }

  std::unique_ptr<void, Unmap> mapping_;
  char* data_ = nullptr;
};

// For vectors that must leave nothing behind in the heap, which a cap on memory would count.
template <class Item>
struct FromPages {
  using value_type = Item;
  using propagate_on_container_move_assignment = std::true_type;  // Items need not be movable.

  FromPages() = default;
  template <class Other>
  FromPages(const FromPages<Other>&) {}

  Item* allocate(std::size_t size) {
    return static_cast<Item*>(is_large(size) ? map_pages(size * sizeof(Item))
                                             : ::operator new(size * sizeof(Item)));
  }
  void deallocate(Item* items, std::size_t size) {
    is_large(size) ? unmap_pages(items, size * sizeof(Item)) : ::operator delete(items);
  }

  bool operator==(const FromPages&) const { return true; }
  bool operator!=(const FromPages&) const { return false; }

 private:
  static bool is_large(std::size_t size) { return size * sizeof(Item) >= std::size_t{1} << 16; }
};

template <class Item>
using PagedVector = std::vector<Item, FromPages<Item>>;

}  // namespace reprieve
