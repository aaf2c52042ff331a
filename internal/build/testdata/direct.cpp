// Calls a library with nothing of the worker around it: no counting of
// allocations, and no round of documents. Trees use the library's stock types.
// Structs need the adapter, which is the code that a user would have to write.
//
// Usage: direct decode|encode CALLS ROUNDS <document
// It prints the nanoseconds of the quickest round.

#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>

#include "heap.h"
#include "input.h"

#if defined(rapidjson_any)
#ifdef __SSE4_2__
#define RAPIDJSON_SSE42
#endif
#include <rapidjson/document.h>
#include <rapidjson/writer.h>
using namespace rapidjson;
using Target = Document;
StringBuffer buffer;
Writer<StringBuffer, UTF8<>, UTF8<>, CrtAllocator, kWriteValidateEncodingFlag> writer;
void decode(const Input& in, Target& v) {
  if (v.Parse<kParseValidateEncodingFlag | kParseFullPrecisionFlag>(in.data()).HasParseError()) std::abort();
}
std::string encode(const Target& v) {
  buffer.Clear();
  writer.Reset(buffer);
  if (!v.Accept(writer)) std::abort();
  return {buffer.GetString(), buffer.GetSize()};
}

#elif defined(nlohmann_any)
#include <nlohmann/json.hpp>
using Target = nlohmann::json;
void decode(const Input& in, Target& v) { v = Target::parse(in.data(), in.data() + in.size()); }
std::string encode(const Target& v) { return v.dump(); }

#elif defined(simdjson_any)
#include <simdjson.h>
using Target = simdjson::dom::document;
simdjson::dom::parser parser;
void decode(const Input& in, Target& v) {
  if (parser.parse_into_document(v, in.data(), in.size(), false).error()) std::abort();
}
std::string encode(const Target& v) { return simdjson::to_string(v.root()); }

#else
#include ADAPTER
using Target = Adapter::Value;
Adapter adapter;
void decode(const Input& in, Target& v) { adapter.decode(in, v); }
template <class A = Adapter>
std::string encode(const Target& v, A& a = adapter) {
  if constexpr (A::encodes) return a.encode(v);
  std::abort();
}
#endif

int main(int, char** argv) {
  heap::retain_freed_memory();
  bool decodes = std::string(argv[1]) == "decode";
  int calls = std::atoi(argv[2]), rounds = std::atoi(argv[3]);
  Input input(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  Target source{};
  if (!decodes) decode(input, source);

  auto best = std::chrono::nanoseconds::max();
  for (int round = 0; round < rounds; round++) {
    auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; call++) {
      if (decodes) {
        Target value{};
        decode(input, value);
        asm volatile("" : : "r"(&value) : "memory");
      } else {
        std::string output = encode(source);
        asm volatile("" : : "r"(&output) : "memory");
      }
    }
    best = std::min<std::chrono::nanoseconds>(best, std::chrono::steady_clock::now() - start);
  }
  std::cout << best.count();
}
