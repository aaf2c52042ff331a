// Counts allocations, and sets up the system's allocator.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace heap {

inline int64_t size_of(void* memory) {
#ifdef __APPLE__
  return malloc_size(memory);
#else
  return malloc_usable_size(memory);
#endif
}

struct Totals {
  uint64_t bytes, allocs;
};

// A worker has one thread, so plain additions will do.
inline Totals totals;

inline void count(size_t bytes) {
  totals.bytes += bytes;
  totals.allocs++;
}

// What malloc hands out, which is more than it was asked for, is followed only
// while memory is measured, since that takes time.
inline bool following;
inline int64_t handed_out, in_use, peak;

inline void* taken(void* memory) {
  if (following) {
    int64_t size = size_of(memory);
    handed_out += size;
    in_use += size;
    peak = std::max(peak, in_use);
  }
  return memory;
}

inline void* given_back(void* memory) {
  if (following) in_use -= size_of(memory);
  return memory;
}

// Keeps freed memory for the next call, as Go's runtime does. Otherwise glibc
// may hand a large value's pages back after every call, depending on what
// happens to lie above them, and the clock would measure page faults.
inline void retain_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_MMAP_MAX, 0);
#endif
}

inline void release_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace heap
