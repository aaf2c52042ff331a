// simdjson's On-Demand parser on the otio structs. It has no writer for them.
#pragma once

#include <simdjson.h>

#include "input.h"
#include "otio_dump.h"

static_assert(Input::padding >= simdjson::SIMDJSON_PADDING);

class Adapter {
 public:
  using Value = otio::Timeline;
  static constexpr bool encodes = false;

  // On-Demand's kernel is picked when the program is compiled. The library's
  // builtin_implementation() would name that of the shared library instead.
  static std::string engine() { return "On-Demand, " SIMDJSON_STRINGIFY(SIMDJSON_BUILTIN_IMPLEMENTATION) " kernel"; }
  static std::string dump(const Value& value) { return otio::Dumper::of(value); }

  void decode(const Input& input, Value& value) {
    simdjson::ondemand::document document = parser_.iterate(input.data(), input.size(), input.size() + Input::padding);
    if (!bool(document.is_null())) read_fields(document.get_object(), value);
    // On-Demand reads no further than it is asked to.
    if (document.current_location().error() != simdjson::OUT_OF_BOUNDS) {
      throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
    }
  }

 private:
  using Json = simdjson::ondemand::value;
  using Field = simdjson::ondemand::field;
  using Type = simdjson::ondemand::json_type;

  // As in Go, null leaves alone what cannot be nil.
  template <class T>
  static void read(Json json, T& value) {
    if (!bool(json.is_null())) read_present(json, value);
  }

  template <class T>
  static void read(Json json, std::optional<T>& nilable) {
    if (bool(json.is_null())) return nilable.reset();
    read_present(json, nilable ? *nilable : nilable.emplace());
  }

  static void read_present(Json json, bool& b) { b = json.get_bool(); }
  static void read_present(Json json, double& f) { f = json.get_double(); }
  static void read_present(Json json, std::string& text) { text = std::string_view(json.get_string()); }

  static void read_present(Json json, otio::Object& object) {
    for (Field field : json.get_object()) {
      otio::Any& value = otio::entry(object, field.unescaped_key());
      read_any(field.value(), value);
    }
  }

  template <class T>
  static void read_present(Json json, std::vector<T>& elements) {
    elements.clear();
    for (Json element : json.get_array()) read(element, elements.emplace_back());
  }

  template <class Struct>
  static void read_present(Json json, Struct& s) {
    read_fields(json.get_object(), s);
  }

  template <class Struct>
  static void read_fields(simdjson::ondemand::object object, Struct& s) {
    for (Field field : object) {
      // Comparing the key where it lies is quickest, but misses one with escapes.
      if (!read_field(field.key(), field.value(), s)) {
        read_field(std::string_view(field.unescaped_key()), field.value(), s);
      }
    }
  }

  template <class Key, class Struct>
  static bool read_field(Key key, Json& json, Struct& s) {
    return Struct::fields(s, [&](std::string_view name, auto& field) {
      if (!(key == name)) return false;
      read(json, field);
      return true;
    });
  }

  static void read_any(Json json, otio::Any& any) {
    switch (Type(json.type())) {
      case Type::boolean:
        return read_present(json, any.held.emplace<bool>());
      case Type::number:
        return read_present(json, any.held.emplace<double>());
      case Type::string:
        any.held.emplace<std::string>(std::string_view(json.get_string()));
        return;
      case Type::object:
        check_depth(json);
        return read_present(json, any.held.emplace<otio::Object>());
      case Type::array: {
        check_depth(json);
        otio::Array& array = any.held.emplace<otio::Array>();
        for (Json element : json.get_array()) read_any(element, array.emplace_back());
        return;
      }
      default:
        if (!bool(json.is_null())) throw simdjson::simdjson_error(simdjson::N_ATOM_ERROR);
        any.held = nullptr;
    }
  }

  static void check_depth(Json& json) {
    if (size_t(json.current_depth()) > otio::max_depth) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
  }

  simdjson::ondemand::parser parser_;
};
