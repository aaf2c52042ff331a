// Serves the host as the Go package worker does: it reports what it saw, and
// never judges. An Adapter has these members, and throws to refuse:
//
//   using Value = ...;                      the target
//   static constexpr bool encodes = ...;    whether it has encode
//   static std::string engine();
//   static std::string dump(const Value&);
//   void decode(const Input&, Value&);
//   std::string encode(const Value&);
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "footprint.h"
#include "input.h"
#include "timing.h"
#include "wire.h"

template <class Adapter>
class Worker {
 public:
  explicit Worker(wire::Conn conn) : conn_(conn) {}

  // A C++ worker has one target. It refuses requests that name another than the one it was started for.
  void serve(const std::string& target) {
    std::string ops = Adapter::encodes ? R"(["decode","encode"])" : R"(["decode"])";
    std::string hello = R"({"hello":{"ops":)" + ops + R"(,"engine":)" + wire::quote(Adapter::engine()) + "}}";
    send(hello);
    while (std::optional<wire::Request> request = conn_.receive()) {
      last_contact_ = Clock::now();
      if (request->target != target) {
        send(R"({"refusal":)" + wire::quote("it was not built for the target " + wire::quote(request->target)) + "}");
      } else if (request->command == "greet") {
        send(hello);
      } else if (request->command == "observe") {
        observe(*request);
      } else if (request->command == "load") {
        send(load(*request));
      } else if (request->command == "run") {
        report("slice", [&] { return time_slice(loop_, request->lead_in, request->count); });
      } else if (request->command == "time") {
        report("histogram", [&] { return time_each(loop_, request->count); });
      } else if (request->command == "measure-memory") {
        report("footprint", [&] { return measure_memory(); });
      } else {
        throw std::runtime_error("unknown command " + wire::quote(request->command));
      }
    }
  }

 private:
  using Value = typename Adapter::Value;
  using Outcome = wire::Outcome;
  using Outcomes = std::vector<Outcome>;

  // Bounds the distinct outputs that are reported for one call.
  static constexpr size_t max_variants = 4;

  static bool decodes(const wire::Request& request) {
    if (request.op == "decode") return true;
    if (request.op == "encode" && Adapter::encodes) return false;
    throw std::runtime_error("the operation " + wire::quote(request.op) + " is not offered");
  }

  void observe(const wire::Request& request) {
    const std::vector<std::string>& documents = request.documents;
    for (size_t i = 0; i < documents.size(); i++) {
      Outcomes outcomes = decodes(request) ? observe_decoding(documents[i], documents[i > 0 ? i - 1 : 0])
                                           : observe_encoding(documents[i], request.count);
      std::string list;
      std::vector<std::string_view> blobs;
      for (const Outcome& outcome : outcomes) {
        list += (list.empty() ? "" : ",") + outcome.json();
        blobs.push_back(outcome.data);
      }
      send(R"({"outcomes":[)" + list + "]}", blobs);
    }
  }

  // Decodes a document, and then looks whether the value stays as it is while
  // its input is overwritten and the library goes on to other work.
  Outcomes observe_decoding(const std::string& document, const std::string& neighbour) {
    Input input(document);
    Value value{};
    Outcomes outcomes{decode_and_dump("decoded", input, value)};
    if (outcomes[0].failure) return outcomes;
    size_t latest = 0;
    auto record_change = [&](const char* step) {
      if (std::string now = Adapter::dump(value); now != outcomes[latest].data) {
        latest = outcomes.size();
        outcomes.push_back({step, std::move(now), {}});
      }
    };

    if (input.text() != document) outcomes.push_back({"input-changed", std::string(input.text()), {}});
    input.overwrite();
    record_change("after-overwrite");

    Value second{};
    Outcome again = decode_and_dump("decoded-again", Input(document), second);
    if (again.data != outcomes[0].data) outcomes.push_back(std::move(again));

    // The leading space moves every byte in a buffer that the library reuses.
    // Only this call's effect on the first value matters. The neighbour has outcomes of its own.
    Value third{};
    decode("after-reuse", Input(" " + neighbour), third);
    record_change("after-reuse");
    return outcomes;
  }

  // C++ has one way to pass a value to an encoder, which stands for both of Go's.
  Outcomes observe_encoding(const std::string& document, long long repeats) {
    Input input(document);
    Value value{};
    Outcomes outcomes{decode_and_dump("source", input, value)};
    if (outcomes[0].failure) return outcomes;
    Outcomes outputs = variants(value, repeats);
    for (const char* step : {"by-pointer", "by-value"}) {
      for (const Outcome& output : outputs) outcomes.push_back({step, output.data, output.failure});
    }
    return outcomes;
  }

  // Encodes a value up to repeats times, and returns the distinct outcomes.
  Outcomes variants([[maybe_unused]] const Value& value, [[maybe_unused]] long long repeats) {
    Outcomes outcomes;
    if constexpr (Adapter::encodes) {
      do {
        std::string output;
        Outcome outcome = call("", [&] { output = adapter_.encode(value); });
        auto same = [&](const Outcome& earlier) { return earlier.data == output; };
        if (outcome.failure || std::none_of(outcomes.begin(), outcomes.end(), same)) {
          outcome.data = std::move(output);
          outcomes.push_back(std::move(outcome));
        }
      } while (--repeats > 0 && !outcomes.back().failure && outcomes.size() < max_variants);
    }
    return outcomes;
  }

  std::string load(const wire::Request& request) {
    loop_ = nullptr;
    inputs_.clear();
    if (decodes(request)) {
      for (const std::string& document : request.documents) inputs_.emplace_back(document);
      loop_ = decode_loop(adapter_, inputs_);
    } else if constexpr (Adapter::encodes) {
      values_ = std::vector<Value>(request.documents.size());
      for (size_t i = 0; i < values_.size(); i++) {
        Outcome source = decode("source", Input(request.documents[i]), values_[i]);
        if (source.failure) return failure(source);
      }
      loop_ = encode_loop(adapter_, values_);
    }
    return "{}";
  }

  std::string measure_memory() {
    if constexpr (Adapter::encodes) {
      if (inputs_.empty()) return measure_pass(values_, [&](const Value& value) { return adapter_.encode(value); });
    }
    return measure_pass(inputs_, [&](const Input& input) {
      auto value = std::make_unique<Value>();
      adapter_.decode(input, *value);
      return value;
    });
  }

  // Sends the JSON that measure returns as a field of the reply, or its failure.
  void report(const char* field, const std::function<std::string()>& measure) {
    std::string json;
    Outcome outcome = attempt("", [&] { json = measure(); });
    send(outcome.failure ? failure(outcome) : "{" + wire::quote(field) + ":" + json + "}");
  }

  Outcome decode(const char* step, const Input& input, Value& value) {
    return call(step, [&] { adapter_.decode(input, value); });
  }

  Outcome decode_and_dump(const char* step, const Input& input, Value& value) {
    Outcome outcome = decode(step, input, value);
    if (!outcome.failure) outcome.data = Adapter::dump(value);
    return outcome;
  }

  // Makes one call off the clock. It sends a heartbeat first, so that the
  // host's timeout applies to a call and not to a whole request.
  Outcome call(const char* step, const std::function<void()>& f) {
    if (Clock::now() - last_contact_ > std::chrono::milliseconds(10)) send(R"({"heartbeat":true})");
    return attempt(step, f);
  }

  static Outcome attempt(const char* step, const std::function<void()>& f) {
    try {
      f();
      return {step, "", {}};
    } catch (const std::exception& error) {
      return {step, "", error.what()};
    }
  }

  static std::string failure(const Outcome& outcome) { return R"({"failure":)" + outcome.json() + "}"; }

  void send(const std::string& header, const std::vector<std::string_view>& blobs = {}) {
    conn_.send(header, blobs);
    last_contact_ = Clock::now();
  }

  wire::Conn conn_;
  Clock::time_point last_contact_;  // when the last request came or the last reply was sent
  Adapter adapter_;
  std::vector<Input> inputs_;
  std::vector<Value> values_;
  Loop loop_;
};
