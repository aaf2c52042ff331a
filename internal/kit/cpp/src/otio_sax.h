// Fills the otio structs from a parser's events, with no tree in between.
#pragma once

#include <stdexcept>

#include "otio.h"

namespace otio {

struct Kind;

// A Slot is a place for a value.
struct Slot {
  void* at;
  const Kind* kind;
};

// A Kind says what each event does to the slots of one type. As in Go, null
// leaves alone what cannot be nil, and a value of another type is an error.
struct Kind {
  virtual void null(void*) const {}
  virtual void boolean(void*, bool) const { refuse("a boolean"); }
  virtual void number(void*, double) const { refuse("a number"); }
  virtual void string(void*, std::string_view) const { refuse("a string"); }
  // These return what member or element is then called with.
  virtual void* object(void*) const { refuse("an object"); }
  virtual void* array(void*) const { refuse("an array"); }
  virtual Slot member(void*, std::string_view) const { refuse("a key"); }
  virtual Slot element(void*) const { refuse("an element"); }

  [[noreturn]] static void refuse(const char* what) {
    throw std::runtime_error(std::string(what) + " does not fit the field's type");
  }
};

template <class T>
struct KindOf;

template <class T>
Slot slot(T& value) {
  static constexpr KindOf<T> kind{};
  return {&value, &kind};
}

// The value of an unknown key.
struct Skipped : Kind {
  static Slot slot() {
    static constexpr Skipped kind{};
    return {nullptr, &kind};
  }

  void boolean(void*, bool) const override {}
  void number(void*, double) const override {}
  void string(void*, std::string_view) const override {}
  void* object(void*) const override { return nullptr; }
  void* array(void*) const override { return nullptr; }
  Slot member(void*, std::string_view) const override { return slot(); }
  Slot element(void*) const override { return slot(); }
};

template <>
struct KindOf<bool> : Kind {
  void boolean(void* at, bool b) const override { *static_cast<bool*>(at) = b; }
};

template <>
struct KindOf<double> : Kind {
  void number(void* at, double f) const override { *static_cast<double*>(at) = f; }
};

template <>
struct KindOf<std::string> : Kind {
  void string(void* at, std::string_view text) const override { *static_cast<std::string*>(at) = text; }
};

template <>
struct KindOf<Any> : Kind {
  static auto& held(void* at) { return static_cast<Any*>(at)->held; }

  void null(void* at) const override { held(at) = nullptr; }
  void boolean(void* at, bool b) const override { held(at) = b; }
  void number(void* at, double f) const override { held(at) = f; }
  void string(void* at, std::string_view text) const override { held(at).emplace<std::string>(text); }
  void* object(void* at) const override { return &held(at).emplace<Object>(); }
  void* array(void* at) const override { return &held(at).emplace<Array>(); }
  Slot member(void* at, std::string_view key) const override { return slot(entry(*static_cast<Object*>(at), key)); }
  Slot element(void* at) const override { return slot(static_cast<Array*>(at)->emplace_back()); }
};

template <>
struct KindOf<Metadata> : Kind {
  void null(void* at) const override { static_cast<Metadata*>(at)->reset(); }
  void* object(void* at) const override {
    Metadata& metadata = *static_cast<Metadata*>(at);
    return metadata ? &*metadata : &metadata.emplace();
  }
  Slot member(void* at, std::string_view key) const override { return slot(entry(*static_cast<Object*>(at), key)); }
};

template <class T>
struct KindOf<Slice<T>> : Kind {
  void null(void* at) const override { static_cast<Slice<T>*>(at)->reset(); }
  void* array(void* at) const override { return &static_cast<Slice<T>*>(at)->emplace(); }
  Slot element(void* at) const override { return slot(static_cast<std::vector<T>*>(at)->emplace_back()); }
};

template <class Struct>
struct KindOf : Kind {
  void* object(void* at) const override { return at; }
  Slot member(void* at, std::string_view key) const override {
    Slot found = Skipped::slot();
    Struct::fields(*static_cast<Struct*>(at), [&](std::string_view name, auto& field) {
      if (key != name) return false;
      found = slot(field);
      return true;
    });
    return found;
  }
};

// A Filler takes the events of one document after another. Its methods return
// true, which tells a parser to go on.
class Filler {
 public:
  void start(Timeline& timeline) {
    open_.clear();
    open_.push_back({});  // so that the root needs no special case
    keyed_ = slot(timeline);
  }

  bool null() { return put(&Kind::null); }
  bool boolean(bool b) { return put(&Kind::boolean, b); }
  bool number(double f) { return put(&Kind::number, f); }
  bool string(std::string_view text) { return put(&Kind::string, text); }
  bool object() { return open(false); }
  bool array() { return open(true); }

  bool key(std::string_view key) {
    Slot object = open_.back().slot;
    keyed_ = object.kind->member(object.at, key);
    return true;
  }

  bool end() {
    open_.pop_back();
    return true;
  }

 private:
  struct Container {
    Slot slot;
    bool is_array;
  };

  Slot next() {
    const Container& parent = open_.back();
    return parent.is_array ? parent.slot.kind->element(parent.slot.at) : keyed_;
  }

  template <class Event, class... Value>
  bool put(Event event, Value... value) {
    Slot slot = next();
    (slot.kind->*event)(slot.at, value...);
    return true;
  }

  bool open(bool is_array) {
    if (open_.size() > max_depth) throw std::runtime_error("the document is nested too deeply");
    Slot slot = next();
    slot.at = is_array ? slot.kind->array(slot.at) : slot.kind->object(slot.at);
    open_.push_back({slot, is_array});
    return true;
  }

  std::vector<Container> open_;
  Slot keyed_{};  // where the last key's value goes
};

}  // namespace otio
