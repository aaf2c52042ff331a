// The timed loops.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstring>
#include <ctime>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "heap.h"
#include "input.h"

using Clock = std::chrono::steady_clock;

// A Loop makes n calls, going on from the document at which it last stopped.
using Loop = std::function<void(long long n)>;

// Makes the optimiser assume that all that value holds is read.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

template <class Item, class Call>
Loop loop_over(const std::vector<Item>& items, Call call) {
  return [&items, call, at = size_t{0}](long long n) mutable {
    for (; n > 0; n--) {
      call(items[at]);
      at++;
      if (at == items.size()) at = 0;
    }
  };
}

// Every call gets a fresh target and frees it, as Go pays for its garbage.
template <class Adapter>
Loop decode_loop(Adapter& adapter, const std::vector<Input>& inputs) {
  return loop_over(inputs, [&adapter](const Input& input) {
    typename Adapter::Value value{};
    adapter.decode(input, value);
    keep(value);
  });
}

template <class Adapter>
Loop encode_loop(Adapter& adapter, const std::vector<typename Adapter::Value>& values) {
  return loop_over(values, [&adapter](const typename Adapter::Value& value) { keep(adapter.encode(value)); });
}

// Returns the processor time that this process has used. As in a Go worker, only Linux is asked,
// and whole milliseconds are taken to come from a clock that is too coarse.
inline std::optional<std::chrono::nanoseconds> processor_time() {
#ifdef __linux__
  timespec used;
  if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) == 0 && used.tv_nsec % 1000000 != 0) {
    return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
  }
#endif
  return std::nullopt;
}

// Times n calls, of which the first are the lead-in, and returns their slice as JSON. None of the
// C++ libraries waits for anything, so time that was not spent on the processor is a stall.
inline std::string time_slice(const Loop& loop, long long lead_in, long long n) {
  heap::totals = {};
  auto used_before = processor_time();
  Clock::time_point start = Clock::now();
  loop(lead_in);
  std::chrono::nanoseconds lead_in_time = Clock::now() - start;
  loop(n - lead_in);
  std::chrono::nanoseconds elapsed = Clock::now() - start;
  auto used_after = processor_time();
  heap::Totals used = heap::totals;

  std::chrono::nanoseconds stalled{0};
  if (used_before && used_after) stalled = std::max(stalled, elapsed - (*used_after - *used_before));
  return R"({"calls":)" + std::to_string(n) + R"(,"elapsed":)" + std::to_string(elapsed.count()) +
         R"(,"lead_in":)" + std::to_string(lead_in_time.count()) +
         R"(,"stalled":)" + std::to_string(stalled.count()) + R"(,"bytes":)" + std::to_string(used.bytes) +
         R"(,"allocs":)" + std::to_string(used.allocs) + "}";
}

// Times n calls one by one, and returns a histogram with the buckets of the Go package wire.
inline std::string time_each(const Loop& loop, long long n) {
  std::map<uint32_t, long long> counts;
  for (; n > 0; n--) {
    Clock::time_point start = Clock::now();
    loop(1);
    float ns = std::max<long long>(std::chrono::nanoseconds(Clock::now() - start).count(), 1);
    uint32_t bits;
    std::memcpy(&bits, &ns, sizeof bits);
    counts[(bits >> 16) - (127 << 7)]++;
  }
  std::string list;
  for (auto [bucket, count] : counts) {
    if (!list.empty()) list += ',';
    list += '"' + std::to_string(bucket) + "\":" + std::to_string(count);
  }
  return "{" + list + "}";
}
