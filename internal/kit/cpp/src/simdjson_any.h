// simdjson's DOM.
#pragma once

#include <simdjson.h>

#include "dump_tree.h"
#include "input.h"

static_assert(Input::padding >= simdjson::SIMDJSON_PADDING);

class Adapter {
 public:
  using Value = simdjson::dom::document;
  static constexpr bool encodes = true;

  // The DOM's kernel is picked when the program runs.
  static std::string engine() { return "DOM, " + std::string(simdjson::get_active_implementation()->name()) + " kernel"; }
  static std::string dump(const Value& value) { return dump::of_tree<Node>(value.root(), describe); }

  Adapter() {
    constexpr size_t depth = 10'000 + 1;  // Go's limit, and the root
    check(parser_.allocate(0, depth));
  }

  // The parser is reused, but not its document, which the next call would overwrite.
  void decode(const Input& input, Value& value) {
    constexpr bool copy_to_pad = false;
    check(parser_.parse_into_document(value, input.data(), input.size(), copy_to_pad).error());
  }

  std::string encode(const Value& value) { return simdjson::to_string(value.root()); }

 private:
  using Node = simdjson::dom::element;

  static void check(simdjson::error_code error) {
    if (error) throw simdjson::simdjson_error(error);
  }

  static void describe(Node node, dump::Tree<Node>& tree) {
    if (node.is_null()) return tree.null();
    if (node.is_bool()) return tree.boolean(bool(node));
    if (node.is_string()) return tree.string(std::string_view(node));
    if (node.is_int64()) return tree.integer(int64_t(node));
    if (node.is_uint64()) return tree.integer(uint64_t(node));
    if (node.is_number()) return tree.number(double(node));
    if (node.is_array()) {
      std::vector<Node> elements;
      for (Node element : simdjson::dom::array(node)) elements.push_back(element);
      return tree.array(elements);
    }
    std::vector<dump::Tree<Node>::Member> members;
    for (auto member : simdjson::dom::object(node)) members.emplace_back(member.key, member.value);
    tree.object(std::move(members));
  }

  simdjson::dom::parser parser_;
};
