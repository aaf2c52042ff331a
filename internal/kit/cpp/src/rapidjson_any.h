// RapidJSON's DOM.
#pragma once

#include "rapidjson_setup.h"  // first, since it configures the library

#include <rapidjson/document.h>

#include "dump_tree.h"
#include "input.h"

class Adapter {
 public:
  using Value =
      rapidjson::GenericDocument<rapidjson::UTF8<>, rapidjson::MemoryPoolAllocator<CountingAllocator>, CountingAllocator>;
  static constexpr bool encodes = true;

  static std::string engine() { return "DOM" + vector_unit; }
  static std::string dump(const Value& value) { return dump::of_tree<Node>(&value, describe); }

  // Parsing up to the terminating zero is faster than parsing a length.
  void decode(const Input& input, Value& value) {
    value.Parse<parse_flags>(input.data());
    check({value.GetParseError(), value.GetErrorOffset()});
  }

  std::string encode(const Value& value) {
    return encoder_.encode([&](Encoder::Writer& writer) { return value.Accept(writer); });
  }

 private:
  using Node = const Value::ValueType*;

  static std::string_view text(Node node) { return {node->GetString(), node->GetStringLength()}; }

  static void describe(Node node, dump::Tree<Node>& tree) {
    if (node->IsNull()) return tree.null();
    if (node->IsBool()) return tree.boolean(node->GetBool());
    if (node->IsString()) return tree.string(text(node));
    if (node->IsInt64()) return tree.integer(node->GetInt64());
    if (node->IsUint64()) return tree.integer(node->GetUint64());
    if (node->IsNumber()) return tree.number(node->GetDouble());
    if (node->IsArray()) {
      std::vector<Node> elements;
      for (const auto& element : node->GetArray()) elements.push_back(&element);
      return tree.array(elements);
    }
    std::vector<dump::Tree<Node>::Member> members;
    for (const auto& member : node->GetObject()) members.emplace_back(text(&member.name), &member.value);
    tree.object(std::move(members));
  }

  Encoder encoder_;
};
