// RapidJSON's SAX reader and its writer, on the otio structs.
#pragma once

#include "input.h"
#include "otio_dump.h"
#include "otio_sax.h"
#include "rapidjson_setup.h"

class Adapter {
 public:
  using Value = otio::Timeline;
  static constexpr bool encodes = true;

  static std::string engine() { return "SAX" + vector_unit; }
  static std::string dump(const Value& value) { return otio::Dumper::of(value); }

  void decode(const Input& input, Value& value) {
    handler_.filler.start(value);
    rapidjson::StringStream stream(input.data());
    check(reader_.Parse<parse_flags>(stream, handler_));
  }

  std::string encode(const Value& value) {
    return encoder_.encode([&](Writer& writer) { return write(writer, value); });
  }

 private:
  using Writer = Encoder::Writer;
  using Size = rapidjson::SizeType;

  struct Handler : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
    bool Null() { return filler.null(); }
    bool Bool(bool b) { return filler.boolean(b); }
    bool Int(int i) { return filler.number(i); }
    bool Uint(unsigned i) { return filler.number(i); }
    bool Int64(int64_t i) { return filler.number(i); }
    bool Uint64(uint64_t i) { return filler.number(i); }
    bool Double(double f) { return filler.number(f); }
    bool String(const char* text, Size size, bool) { return filler.string({text, size}); }
    bool Key(const char* text, Size size, bool) { return filler.key({text, size}); }
    bool StartObject() { return filler.object(); }
    bool StartArray() { return filler.array(); }
    bool EndObject(Size) { return filler.end(); }
    bool EndArray(Size) { return filler.end(); }

    otio::Filler filler;
  };

  static bool write(Writer& w, std::nullptr_t) { return w.Null(); }
  static bool write(Writer& w, bool b) { return w.Bool(b); }
  static bool write(Writer& w, double f) { return w.Double(f); }
  static bool write(Writer& w, const std::string& text) { return w.String(text.data(), text.size()); }

  static bool write(Writer& w, const otio::Any& any) {
    return std::visit([&](const auto& held) { return write(w, held); }, any.held);
  }

  static bool write(Writer& w, const otio::Object& object) {
    w.StartObject();
    for (const auto& [key, value] : object) {
      if (!write_member(w, key, value)) return false;
    }
    return w.EndObject();
  }

  template <class T>
  static bool write(Writer& w, const std::optional<T>& nilable) {
    return nilable ? write(w, *nilable) : w.Null();
  }

  template <class T>
  static bool write(Writer& w, const std::vector<T>& elements) {
    w.StartArray();
    for (const T& element : elements) {
      if (!write(w, element)) return false;
    }
    return w.EndArray();
  }

  template <class Struct>
  static bool write(Writer& w, const Struct& s) {
    w.StartObject();
    bool failed = Struct::fields(s, [&](std::string_view key, const auto& field) { return !write_member(w, key, field); });
    return !failed && w.EndObject();
  }

  template <class T>
  static bool write_member(Writer& w, std::string_view key, const T& value) {
    return w.Key(key.data(), key.size()) && write(w, value);
  }

  rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, CountingAllocator> reader_;
  Handler handler_;
  Encoder encoder_;
};
