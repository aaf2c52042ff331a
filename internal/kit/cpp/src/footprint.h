// Measures the memory of one pass, as the Go package worker does.
#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "heap.h"
#include "timing.h"

// Restarts the peak of resident memory, so that loading does not count. Only Linux can.
inline bool reset_peak_resident() { return bool(std::ofstream("/proc/self/clear_refs") << "5" << std::flush); }

inline int64_t peak_resident() {
  std::ifstream status("/proc/self/status");
  int64_t kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kilobytes;
  }
  return kilobytes << 10;
}

// Keeps what call returns for each item, and returns the footprint as JSON. One
// call comes first, whose buffers count only in what the library holds.
template <class Item, class Call>
std::string measure_pass(const std::vector<Item>& items, Call call) {
  std::vector<decltype(call(items[0]))> kept;
  kept.reserve(items.size());
  heap::following = true;
  keep(call(items[0]));
  heap::release_freed_memory();
  bool knows_resident = reset_peak_resident();

  int64_t warm = heap::in_use;
  heap::peak = warm;
  heap::handed_out = 0;
  for (const Item& item : items) kept.push_back(call(item));
  keep(kept);
  int64_t allocated = heap::handed_out;
  int64_t retained = heap::in_use - warm;
  int64_t peak = heap::peak - warm;
  int64_t resident = knows_resident ? peak_resident() : 0;
  kept.clear();
  int64_t held = heap::in_use;

  auto field = [](const char* name, int64_t bytes) { return name + std::to_string(std::max<int64_t>(bytes, 0)); };
  return field(R"({"allocated":)", allocated) + field(R"(,"retained":)", retained) + field(R"(,"peak":)", peak) +
         field(R"(,"held":)", held) + field(R"(,"resident":)", resident) + "}";
}
