#pragma once

#include <string>
#include <string_view>

// An Input is a document followed by zeros, since vector code reads past the
// end. It is made off the clock.
class Input {
 public:
  static constexpr size_t padding = 64;

  explicit Input(std::string_view document) : bytes_(document.size() + padding, '\0') {
    document.copy(bytes_.data(), document.size());
  }

  const char* data() const { return bytes_.data(); }
  size_t size() const { return bytes_.size() - padding; }
  std::string_view text() const { return {data(), size()}; }

  // Changes every byte, and keeps the result readable in a finding.
  void overwrite() {
    for (size_t i = 0; i < size(); i++) bytes_[i] = bytes_[i] == '#' ? '*' : '#';
  }

 private:
  std::string bytes_;
};
