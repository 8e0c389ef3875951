// All that depends on the operating system, or asks the processor what it can do.
#pragma once

#include <cstddef>

#include "problem.hpp"

namespace reprieve {

// Zeroed memory that takes no room until it is touched. Throws std::bad_alloc.
void* map_pages(std::size_t bytes);
void unmap_pages(void* start, std::size_t bytes);

// For a table whose random reads would otherwise miss the TLB each time. It may do nothing.
void prefer_huge_pages(void* start, std::size_t bytes);

// Hands freed parts of the heap back to the system, where the allocator does not by itself.
void trim_heap();

// The newest build that this processor runs.
Instructions newest_instructions();

// Only where the baseline is built, for an x86 that does not.
bool runs_portable_build();

}  // namespace reprieve
