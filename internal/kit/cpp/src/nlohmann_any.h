// The tree of nlohmann/json.
#pragma once

#include <nlohmann/json.hpp>

#include "dump_tree.h"
#include "input.h"

class Adapter {
 public:
  using Value = nlohmann::json;
  static constexpr bool encodes = true;

  static std::string engine() { return "DOM"; }
  static std::string dump(const Value& value) { return dump::of_tree<Node>(&value, describe); }

  void decode(const Input& input, Value& value) { value = Value::parse(input.data(), input.data() + input.size()); }
  std::string encode(const Value& value) { return value.dump(); }

 private:
  using Node = const Value*;

  static void describe(Node node, dump::Tree<Node>& tree) {
    if (node->is_null()) return tree.null();
    if (node->is_boolean()) return tree.boolean(node->get<bool>());
    if (node->is_string()) return tree.string(node->get_ref<const std::string&>());
    if (node->is_number_unsigned()) return tree.integer(node->get<uint64_t>());
    if (node->is_number_integer()) return tree.integer(node->get<int64_t>());
    if (node->is_number()) return tree.number(node->get<double>());
    if (node->is_array()) {
      std::vector<Node> elements;
      for (const Value& element : *node) elements.push_back(&element);
      return tree.array(elements);
    }
    std::vector<dump::Tree<Node>::Member> members;
    for (const auto& [key, value] : node->get_ref<const Value::object_t&>()) members.emplace_back(key, &value);
    tree.object(std::move(members));
  }
};
