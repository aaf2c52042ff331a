// A worker. The compiler's -include option supplies the Adapter.

#include <cstdio>
#include <cstdlib>
#include <new>

#include "heap.h"
#include "worker.h"

// The array and nothrow forms call these. They stay out of line, like the ones
// that they replace.
[[gnu::noinline]] void* operator new(size_t size) {
  heap::count(size);
  if (void* memory = std::malloc(size ? size : 1)) return heap::taken(memory);
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(heap::given_back(memory)); }
[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept { std::free(heap::given_back(memory)); }

int main() {
  int requests, replies;
  const char* pipes = std::getenv("MARSHALBENCH_PIPES");
  if (!pipes || std::sscanf(pipes, "%d,%d", &requests, &replies) != 2) {
    std::fputs("this program is a worker that only marshalbench can start\n", stderr);
    return 2;
  }
  const char* target = std::getenv("MARSHALBENCH_TARGET");
  heap::retain_freed_memory();
  try {
    Worker<Adapter>(wire::Conn(requests, replies)).serve(target ? target : "");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "worker: %s\n", error.what());
    return 2;
  }
}
