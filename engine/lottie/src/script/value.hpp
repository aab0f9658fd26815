#pragma once

#include <memory_resource>
#include <span>

#include "script/syntax.hpp"

namespace gnomon::lottie::script {

struct Call;
struct Closure;
struct Object;
struct Value;

using Native = Value (*)(const Call&);

/// A JavaScript value. What it points to lies in the interpreter's arena or outlives it.
struct Value {
  enum class Kind : std::uint8_t {
    unset,  ///< A name that has no meaning. Scripts never see it.
    undefined,
    null,
    boolean,
    number,
    string,
    object,
    closure,
    native,
    host,  ///< An object of the Host.
  };

  Kind kind = Kind::undefined;
  std::uint32_t size = 0;  ///< A string's bytes of UTF-8, or the host's own type of its object.
  union {
    double number = 0;  ///< Also of a boolean.
    const char* chars;
    Object* object;
    const Closure* closure;
    Native native;
    const void* host;
  };

  Value() = default;
  explicit Value(Kind of_kind) : kind(of_kind) {}
  Value(double value) : kind(Kind::number), number(value) {}
  Value(Object* value) : kind(Kind::object), object(value) {}
  Value(Native value) : kind(Kind::native), native(value) {}
  explicit Value(std::string_view value)
      : kind(Kind::string), size(value.size()), chars(value.data()) {}

  static Value boolean(bool truth) {
    Value value(truth ? 1.0 : 0.0);
    value.kind = Kind::boolean;
    return value;
  }

  bool is(Kind of_kind) const { return kind == of_kind; }
  bool is_nothing() const { return kind <= Kind::null; }
  bool is_array() const;
  std::string_view text() const { return {chars, size}; }
  bool truthy() const {
    if (is(Kind::boolean) || is(Kind::number)) return number < 0 || number > 0;
    return is(Kind::string) ? size > 0 : !is_nothing();
  }
};

struct Field {
  Id id;
  std::string_view name;
  Value value;
};

/// An array or a plain object. Either may have fields; there are no prototypes.
struct Object {
  bool is_array;
  std::pmr::vector<Value> items;
  std::pmr::vector<Field> fields;
};

inline bool Value::is_array() const { return is(Kind::object) && object->is_array; }

struct Environment {
  Environment* outer;
  Value self;
  std::span<Value> variables;
};

struct Closure {
  const Syntax* function;
  Environment* environment;
};

/// A row of a table of built-in functions.
struct Builtin {
  Id id;
  Native function;
};

/// Unset if the table has no such function.
inline Value find_builtin(std::span<const Builtin> table, Id id) {
  for (const Builtin& builtin : table) {
    if (builtin.id == id) return builtin.function;
  }
  return Value(Value::Kind::unset);
}

}  // namespace gnomon::lottie::script
