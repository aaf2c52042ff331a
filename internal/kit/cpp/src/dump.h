// Writes the canonical form that the Go package dump defines.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace dump {

enum Kind : char { Nil = 'n', Scalar = 's', String = 't', List = 'l', Struct = 'o', Map = 'm', Dynamic = 'i' };

class Writer {
 public:
  void open(Kind kind) {
    out_.append({kind, 0, 0, 0, 0});
    starts_.push_back(out_.size());
  }

  // Ends the node that was opened last, by filling in its length.
  void close() {
    size_t start = starts_.back(), size = out_.size() - start;
    starts_.pop_back();
    for (int i = 0; i < 4; i++) out_[start - 4 + i] = static_cast<char>(size >> 8 * i);
  }

  void leaf(Kind kind, std::string_view text = "") {
    open(kind);
    out_ += text;
    close();
  }

  std::string take() { return std::move(out_); }

 private:
  std::string out_;
  std::vector<size_t> starts_;
};

// Returns the shortest text that reads back as f, in Go's notation.
inline std::string format_float(double f) {
  if (std::isnan(f)) return "NaN";
  if (std::isinf(f)) return f > 0 ? "+Inf" : "-Inf";
  std::string sign = std::signbit(f) ? "-" : "";
  f = std::fabs(f);
  char buffer[32];
  std::string digits(buffer, std::to_chars(buffer, buffer + sizeof buffer, f, std::chars_format::scientific).ptr);
  if (f != 0 && (f < 1e-6 || f >= 1e21)) return sign + digits;

  // chars_format::fixed would spell out a large number where Go pads with zeros.
  size_t e = digits.find('e');
  int whole = std::atoi(&digits[e + 1]) + 1;  // digits before the point
  digits.erase(e).erase(1, 1);
  if (whole <= 0) return sign + "0." + std::string(-whole, '0') + digits;
  if (size_t(whole) < digits.size()) return sign + digits.insert(whole, ".");
  return sign + digits.append(whole - digits.size(), '0');
}

}  // namespace dump
