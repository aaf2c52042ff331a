// The SAX parser of nlohmann/json on the otio structs. The library writes only
// trees, so encoding builds one.
#pragma once

#include <nlohmann/json.hpp>

#include "input.h"
#include "otio_dump.h"
#include "otio_sax.h"

class Adapter {
 public:
  using Value = otio::Timeline;
  static constexpr bool encodes = true;

  static std::string engine() { return "SAX"; }
  static std::string dump(const Value& value) { return otio::Dumper::of(value); }

  void decode(const Input& input, Value& value) {
    handler_.filler.start(value);
    if (!Json::sax_parse(input.data(), input.data() + input.size(), &handler_)) throw std::runtime_error(handler_.error);
  }

  std::string encode(const Value& value) { return tree(value).dump(); }

 private:
  // Its objects are vectors, which keep the fields in order and are quick to fill.
  using Json = nlohmann::ordered_json;

  struct Handler {
    bool null() { return filler.null(); }
    bool boolean(bool b) { return filler.boolean(b); }
    bool number_integer(int64_t i) { return filler.number(i); }
    bool number_unsigned(uint64_t i) { return filler.number(i); }
    bool number_float(double f, const std::string&) { return filler.number(f); }
    bool string(std::string& text) { return filler.string(text); }
    bool binary(Json::binary_t&) { return false; }  // JSON has none
    bool key(std::string& text) { return filler.key(text); }
    bool start_object(size_t) { return filler.object(); }
    bool start_array(size_t) { return filler.array(); }
    bool end_object() { return filler.end(); }
    bool end_array() { return filler.end(); }

    bool parse_error(size_t, const std::string&, const std::exception& cause) {
      error = cause.what();
      return false;
    }

    otio::Filler filler;
    std::string error;
  };

  static Json tree(std::nullptr_t) { return nullptr; }
  static Json tree(bool b) { return b; }
  static Json tree(double f) { return f; }
  static Json tree(const std::string& text) { return text; }

  static Json tree(const otio::Any& any) {
    return std::visit([](const auto& held) { return tree(held); }, any.held);
  }

  // Room is reserved because an object that grows copies all that it holds.
  static Json tree(const otio::Object& object) {
    Json::object_t members;
    members.reserve(object.size());
    for (const auto& [key, value] : object) members.emplace_back(key, tree(value));
    return Json(std::move(members));
  }

  template <class T>
  static Json tree(const std::optional<T>& nilable) {
    return nilable ? tree(*nilable) : Json();
  }

  template <class T>
  static Json tree(const std::vector<T>& elements) {
    Json::array_t array;
    array.reserve(elements.size());
    for (const T& element : elements) array.push_back(tree(element));
    return Json(std::move(array));
  }

  template <class Struct>
  static Json tree(const Struct& s) {
    size_t count = 0;
    otio::each_field(s, [&](std::string_view, const auto&) { count++; });
    Json::object_t members;
    members.reserve(count);
    otio::each_field(s, [&](std::string_view key, const auto& field) { members.emplace_back(key, tree(field)); });
    return Json(std::move(members));
  }

  Handler handler_;
};
