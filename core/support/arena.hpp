// Memory for the splits along one line of play, taken and given back like a stack.
#pragma once

#include <algorithm>
#include <vector>

#include "pages.hpp"

namespace reprieve {

class Arena {
 public:
  struct Mark {
    std::size_t block = 0, used = 0;
  };

  template <class Item>
  Item* take(std::size_t items) {
    const std::size_t bytes = (items * sizeof(Item) + 63) / 64 * 64;
    while (top_.block < blocks_.size() && top_.used + bytes > blocks_[top_.block].bytes)
      top_ = {top_.block + 1, 0};
    if (top_.block == blocks_.size()) {
      const std::size_t size = std::max(bytes, kBlockBytes);
      blocks_.push_back({Pages(size, Pages::Contents::kAnything), size});
    }
    char* const start = blocks_[top_.block].pages.as<char>() + top_.used;
    top_.used += bytes;
    return reinterpret_cast<Item*>(start);
  }

  // Hands its pages back to the system. Nothing may be taken.
  void release() { blocks_.clear(); }

  // Gives back all that was taken during its life.
  class Scope {
   public:
    explicit Scope(Arena& arena) : arena_(arena), mark_(arena.top_) {}
    Scope(const Scope&) = delete;
    ~Scope() { arena_.top_ = mark_; }

   private:
    Arena& arena_;
    Mark mark_;
  };

 private:
  static constexpr std::size_t kBlockBytes = 1 << 18;

  struct Block {
    Pages pages;
    std::size_t bytes;
  };

  std::vector<Block> blocks_;
  Mark top_;
};

}  // namespace reprieve
