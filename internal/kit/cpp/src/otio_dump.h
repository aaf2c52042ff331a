// Dumps the otio structs as Go dumps its own.
#pragma once

#include "dump_tree.h"
#include "otio.h"

namespace otio {

class Dumper {
 public:
  static std::string of(const Timeline& timeline) {
    Dumper dumper;
    dumper.write(timeline);
    return dumper.out_.take();
  }

 private:
  using Tree = dump::Tree<const Any*>;

  void write(bool b) { out_.leaf(dump::Scalar, b ? "true" : "false"); }
  void write(double f) { out_.leaf(dump::Scalar, dump::format_float(f)); }
  void write(const std::string& text) { out_.leaf(dump::String, text); }

  void write(const Object& object) {
    out_.open(dump::Map);
    for (const auto& [key, value] : object) {
      write(key);
      Tree::write(out_, &value, describe);
    }
    out_.close();
  }

  template <class T>
  void write(const std::optional<T>& nilable) {
    nilable ? write(*nilable) : out_.leaf(dump::Nil);
  }

  template <class T>
  void write(const std::vector<T>& elements) {
    out_.open(dump::List);
    for (const T& element : elements) write(element);
    out_.close();
  }

  template <class Struct>
  void write(const Struct& s) {
    out_.open(dump::Struct);
    each_field(s, [this](std::string_view key, const auto& field) {
      out_.leaf(dump::String, key);
      this->write(field);
    });
    out_.close();
  }

  static void describe(const Any* any, Tree& tree) {
    if (auto b = std::get_if<bool>(&any->held)) return tree.boolean(*b);
    if (auto f = std::get_if<double>(&any->held)) return tree.number(*f);
    if (auto text = std::get_if<std::string>(&any->held)) return tree.string(*text);
    if (auto array = std::get_if<Array>(&any->held)) {
      std::vector<const Any*> elements;
      for (const Any& element : *array) elements.push_back(&element);
      return tree.array(elements);
    }
    if (auto object = std::get_if<Object>(&any->held)) {
      std::vector<Tree::Member> members;
      for (const auto& [key, value] : *object) members.emplace_back(key, &value);
      return tree.object(std::move(members));
    }
    tree.null();
  }

  dump::Writer out_;
};

}  // namespace otio
