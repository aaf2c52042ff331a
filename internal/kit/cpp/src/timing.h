// The timed loops.
#pragma once

#include <chrono>
#include <cstring>
#include <functional>
#include <map>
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

// Times n calls, and returns their slice as JSON.
inline std::string time_slice(const Loop& loop, long long n) {
  heap::totals = {};
  Clock::time_point start = Clock::now();
  loop(n);
  std::chrono::nanoseconds elapsed = Clock::now() - start;
  heap::Totals used = heap::totals;
  return R"({"elapsed":)" + std::to_string(elapsed.count()) + R"(,"bytes":)" + std::to_string(used.bytes) +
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
