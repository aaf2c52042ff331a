// The structs that mirror the Go type otio.Timeline.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace otio {

// Go refuses deeper documents. The limit also bounds the recursion over an Any.
constexpr size_t max_depth = 10'000;

// An Any is what a Go interface holds after decoding.
struct Any;
using Array = std::vector<Any>;
using Object = std::map<std::string, Any>;  // sorted, as Go writes it
struct Any {
  std::variant<std::nullptr_t, bool, double, std::string, Array, Object> held;
};

// As in Go, these can be nil as well as empty.
using Metadata = std::optional<Object>;
template <class T>
using Slice = std::optional<std::vector<T>>;

// In each struct, fields calls f(key, field) in order until it returns true.

struct RationalTime {
  std::string schema;
  double value = 0, rate = 0;

  template <class Self, class F>
  static bool fields(Self& s, F f) {
    return f("OTIO_SCHEMA", s.schema) || f("value", s.value) || f("rate", s.rate);
  }
};

struct TimeRange {
  std::string schema;
  RationalTime start_time, duration;

  template <class Self, class F>
  static bool fields(Self& s, F f) {
    return f("OTIO_SCHEMA", s.schema) || f("start_time", s.start_time) || f("duration", s.duration);
  }
};

struct ExternalReference {
  std::string schema, name;
  Metadata metadata;
  TimeRange available_range;
  std::string target_url;

  template <class Self, class F>
  static bool fields(Self& s, F f) {
    return f("OTIO_SCHEMA", s.schema) || f("name", s.name) || f("metadata", s.metadata) ||
           f("available_range", s.available_range) || f("target_url", s.target_url);
  }
};

struct Clip {
  std::string schema, name;
  Metadata metadata;
  TimeRange source_range;
  bool enabled = false;
  ExternalReference media_reference;

  template <class Self, class F>
  static bool fields(Self& s, F f) {
    return f("OTIO_SCHEMA", s.schema) || f("name", s.name) || f("metadata", s.metadata) ||
           f("source_range", s.source_range) || f("enabled", s.enabled) || f("media_reference", s.media_reference);
  }
};

struct Track {
  std::string schema, name;
  Metadata metadata;
  bool enabled = false;
  std::string kind;
  Slice<Clip> children;

  template <class Self, class F>
  static bool fields(Self& s, F f) {
    return f("OTIO_SCHEMA", s.schema) || f("name", s.name) || f("metadata", s.metadata) ||
           f("enabled", s.enabled) || f("kind", s.kind) || f("children", s.children);
  }
};

struct Stack {
  std::string schema, name;
  Metadata metadata;
  bool enabled = false;
  Slice<Track> children;

  template <class Self, class F>
  static bool fields(Self& s, F f) {
    return f("OTIO_SCHEMA", s.schema) || f("name", s.name) || f("metadata", s.metadata) ||
           f("enabled", s.enabled) || f("children", s.children);
  }
};

struct Timeline {
  std::string schema, name;
  Metadata metadata;
  RationalTime global_start_time;
  Stack tracks;

  template <class Self, class F>
  static bool fields(Self& s, F f) {
    return f("OTIO_SCHEMA", s.schema) || f("name", s.name) || f("metadata", s.metadata) ||
           f("global_start_time", s.global_start_time) || f("tracks", s.tracks);
  }
};

// Calls f(key, field) for every field of a struct.
template <class Struct, class F>
void each_field(const Struct& s, F f) {
  Struct::fields(s, [&](std::string_view key, const auto& field) {
    f(key, field);
    return false;
  });
}

// Returns a key's value, which is made if it is new. Keys often come sorted.
inline Any& entry(Object& object, std::string_view key) {
  return object.try_emplace(object.end(), std::string(key))->second;
}

}  // namespace otio
