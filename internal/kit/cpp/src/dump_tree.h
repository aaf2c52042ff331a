// Dumps an untyped tree as the Go value that an interface would hold.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "dump.h"

namespace dump {

// A Tree keeps its own stack, so that any depth that a library accepts can be
// dumped. A Node is a cheap handle to one of the library's values.
template <class Node>
class Tree {
 public:
  using Member = std::pair<std::string_view, Node>;

  // describe(node, tree) calls the one method below that fits the node.
  template <class Describe>
  static void write(Writer& out, Node root, Describe describe) {
    Tree tree(out);
    tree.tasks_.push_back({{}, root});
    while (!tree.tasks_.empty()) {
      Task task = tree.tasks_.back();
      tree.tasks_.pop_back();
      if (task.key) out.leaf(String, *task.key);
      task.node ? describe(*task.node, tree) : out.close();
    }
  }

  void null() { out_.leaf(Nil); }
  void boolean(bool b) { leaf("bool", Scalar, b ? "true" : "false"); }
  void string(std::string_view text) { leaf("string", String, text); }
  void number(double f) { leaf("float64", Scalar, format_float(f)); }

  // An integer passes for Go's float64 only if the two are the same number.
  template <class Int>
  void integer(Int i) {
    double f = static_cast<double>(i);
    if (f < std::ldexp(1.0, std::numeric_limits<Int>::digits) && static_cast<Int>(f) == i) return number(f);
    leaf(std::is_signed_v<Int> ? "int64" : "uint64", Scalar, std::to_string(i));
  }

  void array(const std::vector<Node>& elements) {
    open("[]any", List);
    for (auto e = elements.rbegin(); e != elements.rend(); ++e) tasks_.push_back({{}, *e});
  }

  // A key that the library keeps twice is dumped twice.
  void object(std::vector<Member> members) {
    std::stable_sort(members.begin(), members.end(), [](const Member& a, const Member& b) { return a.first < b.first; });
    open("map[string]any", Map);
    for (auto m = members.rbegin(); m != members.rend(); ++m) tasks_.push_back({m->first, m->second});
  }

 private:
  // A Task without a node closes what is open.
  struct Task {
    std::optional<std::string_view> key;
    std::optional<Node> node;
  };

  explicit Tree(Writer& out) : out_(out) {}

  void leaf(std::string_view type, Kind kind, std::string_view text) {
    out_.open(Dynamic);
    out_.leaf(String, type);
    out_.leaf(kind, text);
    out_.close();
  }

  void open(std::string_view type, Kind kind) {
    out_.open(Dynamic);
    out_.leaf(String, type);
    out_.open(kind);
    tasks_.resize(tasks_.size() + 2);  // to close both
  }

  Writer& out_;
  std::vector<Task> tasks_;
};

template <class Node>
std::string of_tree(Node root, void (*describe)(Node, Tree<Node>&)) {
  Writer out;
  Tree<Node>::write(out, root, describe);
  return out.take();
}

}  // namespace dump
