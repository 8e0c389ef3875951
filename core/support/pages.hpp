// Zeroed memory straight from the system, so that freeing it lowers the resident size at once.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>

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

}  // namespace reprieve
