// Zeroed memory straight from the system, so that freeing it lowers the resident size at once.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace reprieve {

class Pages {
 public:
  Pages() = default;

  explicit Pages(std::size_t bytes) : mapped_(bytes + (bytes >= kHugePage ? kHugePage : 0)) {
    mapping_ = mmap(nullptr, mapped_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping_ == MAP_FAILED) throw std::bad_alloc();
    data_ = static_cast<char*>(mapping_);
    if (bytes < kHugePage) return;
    data_ += -reinterpret_cast<std::uintptr_t>(data_) % kHugePage;
#ifdef MADV_HUGEPAGE
    madvise(data_, bytes, MADV_HUGEPAGE);  // Random reads would otherwise miss the TLB each time.
#endif
  }

  Pages(Pages&& other) noexcept { *this = std::move(other); }

  Pages& operator=(Pages&& other) noexcept {
    std::swap(mapping_, other.mapping_);
    std::swap(mapped_, other.mapped_);
    std::swap(data_, other.data_);
    return *this;
  }

  ~Pages() {
    if (data_) munmap(mapping_, mapped_);
  }

  template <class Item>
  Item* as() const {
    return reinterpret_cast<Item*>(data_);
  }

 private:
  static constexpr std::size_t kHugePage = std::size_t{2} << 20;

  void* mapping_ = nullptr;
  std::size_t mapped_ = 0;
  char* data_ = nullptr;
};

}  // namespace reprieve
