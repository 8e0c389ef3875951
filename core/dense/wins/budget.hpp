// The memory that the tables may still take.
#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "support/pages.hpp"

namespace reprieve::wins {

class Budget {
 public:
  explicit Budget(std::size_t bytes)
      : left_(std::int64_t(std::min<std::uint64_t>(bytes, kEndless))) {}

  std::size_t left() const { return std::size_t(std::max<std::int64_t>(left_, 0)); }
  void give_back(std::size_t bytes) { left_ += std::int64_t(bytes); }

  void take(std::size_t bytes) {
    const std::int64_t left = left_ -= std::int64_t(bytes);
    if (left < 0) throw std::bad_alloc();
    if (left < least_left_) least_left_ = left;  // A race only makes it a little high.
  }

  std::size_t least_left() const { return std::size_t(least_left_); }

 private:
  static constexpr std::uint64_t kEndless = std::uint64_t{1} << 46;

  std::atomic<std::int64_t> left_, least_left_{left_.load()};
};

// Pages of one size. They are used again, since fresh memory costs more than filling it does.
class PagePool {
 public:
  PagePool(Budget& budget, std::size_t page_bytes) : budget_(budget), page_bytes_(page_bytes) {}

  std::size_t page_bytes() const { return page_bytes_; }
  Budget& budget() const { return budget_; }

  char* take() {
    const std::lock_guard lock(mutex_);
    if (free_.empty()) add_slab();
    char* const page = free_.back();
    free_.pop_back();
    return page;
  }

  void give_back(const std::vector<char*>& pages) {
    const std::lock_guard lock(mutex_);
    free_.insert(free_.end(), pages.begin(), pages.end());
  }

 private:
  // Slabs start small, for small problems, and grow until they are made of huge pages.
  void add_slab() {
    constexpr std::size_t kLargestSlab = std::size_t{8} << 20;
    const std::size_t wanted = std::min({held_, kLargestSlab, budget_.left() / 8});
    const std::size_t pages = std::max<std::size_t>(wanted / page_bytes_, 1);
    budget_.take(pages * page_bytes_);
    held_ += pages * page_bytes_;
    char* const start = slabs_.emplace_back(pages * page_bytes_).as<char>();
    for (std::size_t page = pages; page-- > 0;) free_.push_back(start + page * page_bytes_);
  }

  Budget& budget_;
  const std::size_t page_bytes_;
  std::size_t held_ = 0;
  std::mutex mutex_;
  std::vector<Pages> slabs_;
  std::vector<char*> free_;
};

// One thread's items that are all given back at the same time.
class PageArena {
 public:
  void* take(PagePool& pool, std::size_t bytes) {
    if (bytes > pool.page_bytes() / 2) {
      pool.budget().take(bytes);
      large_bytes_ += bytes;
      return large_.emplace_back(bytes).as<char>();
    }
    if (bytes > left_) pages_.push_back(next_ = pool.take()), left_ = pool.page_bytes();
    left_ -= bytes;
    return (next_ += bytes) - bytes;
  }

  void clear(PagePool& pool) {
    pool.give_back(pages_);
    pool.budget().give_back(std::exchange(large_bytes_, 0));
    pages_.clear(), large_.clear();
    left_ = 0;
  }

 private:
  std::vector<char*> pages_;
  char* next_ = nullptr;
  std::size_t left_ = 0, large_bytes_ = 0;
  std::vector<Pages> large_;
};

}  // namespace reprieve::wins
