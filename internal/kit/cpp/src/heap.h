// Counts allocations, and sets up the system's allocator.
#pragma once

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace heap {

struct Totals {
  uint64_t bytes, allocs;
};

// A worker has one thread, so plain additions will do.
inline Totals totals;

inline void count(size_t bytes) {
  totals.bytes += bytes;
  totals.allocs++;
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

}  // namespace heap
