// What RapidJSON's two adapters share.
#pragma once

// RapidJSON uses vector instructions only when it is told to.
#ifdef __SSE4_2__
#define RAPIDJSON_SSE42
#endif

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <stdexcept>
#include <string>

#include "heap.h"

#ifdef RAPIDJSON_SSE42
inline const std::string vector_unit = ", SSE4.2";
#else
inline const std::string vector_unit;
#endif

// Go does both, and RapidJSON by default does neither.
constexpr unsigned parse_flags = rapidjson::kParseValidateEncodingFlag | rapidjson::kParseFullPrecisionFlag;

// RapidJSON calls malloc, which operator new does not see.
struct CountingAllocator : rapidjson::CrtAllocator {
  void* Malloc(size_t size) {
    if (size > 0) heap::count(size);
    return heap::taken(CrtAllocator::Malloc(size));
  }

  void* Realloc(void* memory, size_t old_size, size_t size) {
    if (size > old_size) heap::count(size);
    return heap::taken(CrtAllocator::Realloc(heap::given_back(memory), old_size, size));
  }

  static void Free(void* memory) { CrtAllocator::Free(heap::given_back(memory)); }
};

inline void check(rapidjson::ParseResult result) {
  if (result.IsError()) {
    throw std::runtime_error("at offset " + std::to_string(result.Offset()) + ": " +
                             rapidjson::GetParseError_En(result.Code()));
  }
}

// An Encoder writes into a buffer that it reuses and returns a copy, as Go's
// libraries do. Like them, it checks the UTF-8 that it writes.
class Encoder {
 public:
  using Buffer = rapidjson::GenericStringBuffer<rapidjson::UTF8<>, CountingAllocator>;
  using Writer = rapidjson::Writer<Buffer, rapidjson::UTF8<>, rapidjson::UTF8<>, CountingAllocator,
                                   rapidjson::kWriteValidateEncodingFlag>;

  template <class Write>
  std::string encode(Write write) {
    buffer_.Clear();
    writer_.Reset(buffer_);
    if (!write(writer_)) throw std::runtime_error("the writer refuses invalid UTF-8 or a number that is not finite");
    return {buffer_.GetString(), buffer_.GetSize()};
  }

 private:
  Buffer buffer_;
  Writer writer_;
};
