// The worker's side of the protocol, which the Go package wire defines.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace wire {

struct Request {
  std::string command, target, op;
  long long count = 0;
  long long lead_in = 0;
  std::vector<std::string> documents;
};

inline std::string quote(std::string_view text) {
  std::string quoted = "\"";
  for (unsigned char c : text) {
    if (c < ' ' || c == '"' || c == '\\') {
      char escape[7];
      std::snprintf(escape, sizeof escape, "\\u%04x", c);
      quoted += escape;
    } else {
      quoted += static_cast<char>(c);
    }
  }
  return quoted + '"';
}

// An Outcome is what came of one step.
struct Outcome {
  std::string step, data;
  std::optional<std::string> failure;

  std::string json() const {
    return R"({"step":)" + quote(step) + (failure ? R"(,"failed":true,"message":)" + quote(*failure) : "") + "}";
  }
};

class Conn {
 public:
  Conn(int requests, int replies) : in_(fdopen(requests, "rb")), out_(fdopen(replies, "wb")) {
    if (!in_ || !out_) throw std::runtime_error("the host's pipes are not open");
  }

  // Returns nothing once the host has closed the connection.
  std::optional<Request> receive() {
    if (std::ungetc(std::fgetc(in_), in_) == EOF) return std::nullopt;
    uint32_t parts = read_size();
    std::string header = read_part();
    Request request;
    request.command = member(header, "command");
    request.target = member(header, "target");
    request.op = member(header, "op");
    request.count = std::atoll(member(header, "count").c_str());
    request.lead_in = std::atoll(member(header, "lead_in").c_str());
    for (uint32_t i = 1; i < parts; i++) request.documents.push_back(read_part());
    return request;
  }

  void send(std::string_view header, const std::vector<std::string_view>& blobs = {}) {
    write_size(1 + blobs.size());
    write_part(header);
    for (std::string_view blob : blobs) write_part(blob);
    if (std::fflush(out_) != 0 || std::ferror(out_)) throw std::runtime_error("cannot write to the host");
  }

 private:
  // A header is compact and flat, and holds only plain words and numbers, so
  // the protocol need not rely on the library under test.
  static std::string member(const std::string& header, std::string_view name) {
    std::string key = quote(name) + ':';
    size_t start = header.find(key);
    if (start == std::string::npos) return "";
    start = header.find_first_not_of('"', start + key.size());
    return header.substr(start, header.find_first_of("\",}", start) - start);
  }

  void read(void* to, size_t size) {
    if (std::fread(to, 1, size, in_) != size) throw std::runtime_error("a request ends early");
  }

  uint32_t read_size() {
    unsigned char b[4];
    read(b, sizeof b);
    return b[0] | b[1] << 8 | b[2] << 16 | uint32_t{b[3]} << 24;
  }

  std::string read_part() {
    std::string part(read_size(), '\0');
    read(part.data(), part.size());
    return part;
  }

  void write_size(size_t size) {
    if (size > INT32_MAX) throw std::runtime_error("cannot send more than 2 GB at once");
    for (int shift = 0; shift < 32; shift += 8) std::fputc(size >> shift & 0xff, out_);
  }

  void write_part(std::string_view part) {
    write_size(part.size());
    std::fwrite(part.data(), 1, part.size(), out_);
  }

  std::FILE *in_, *out_;
};

}  // namespace wire
