// Zeroed memory straight from the system, so that freeing it lowers the resident size at once.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

namespace reprieve {

class Pages {
 public:
  Pages() = default;

  explicit Pages(std::size_t bytes) {
    const std::size_t size = bytes + (bytes >= kHugePage ? kHugePage : 0);
    void* const start =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    mapping_ = {start, Unmap{size}};
    data_ = static_cast<char*>(start);
    if (bytes < kHugePage) return;
    data_ += -reinterpret_cast<std::uintptr_t>(data_) % kHugePage;
#ifdef MADV_HUGEPAGE
    madvise(data_, bytes, MADV_HUGEPAGE);  // Random reads would otherwise miss the TLB each time.
#endif
  }

  template <class Item>
  Item* as() const {
    return reinterpret_cast<Item*>(data_);
  }

 private:
  static constexpr std::size_t kHugePage = std::size_t{2} << 20;

  struct Unmap {
    std::size_t size;
    void operator()(void* start) const { munmap(start, size); }
  };

  std::unique_ptr<void, Unmap> mapping_;
  char* data_ = nullptr;
};

}  // namespace reprieve
