// Math, and the standard library's global functions.
#include <algorithm>
#include <charconv>
#include <numbers>

#include <fmt/format.h>

#include "gnomon/core/internal/utf8.hpp"

#include "script/interpreter.hpp"
#include "script/pattern.hpp"

namespace gnomon::lottie::script {
namespace {

template <double (*Function)(double)>
Value of_one_number(const Call& call) {
  call.vm.spend(2);
  return Function(call.number(0));
}

template <class Better>
Value extreme(const Call& call, double result, Better better) {
  for (const Value argument : call.arguments) {
    const double number = call.vm.to_number(argument);
    if (std::isnan(number) || better(number, result)) result = number;
  }
  return result;
}

/// lottie-web extends it to vectors.
Value absolute(const Call& call) {
  const Value value = call[0];
  if (!value.is_array()) return std::abs(call.vm.to_number(value));
  Object* const result = call.vm.make_array(value.object->items.size());
  std::ranges::transform(value.object->items, result->items.begin(),
                         [&](Value item) { return std::abs(call.vm.to_number(item)); });
  return result;
}

constexpr Builtin math_functions[] = {
    {"sin"_id, of_one_number<std::sin>},
    {"cos"_id, of_one_number<std::cos>},
    {"exp"_id, of_one_number<std::exp>},
    {"abs"_id, absolute},
    {"floor"_id, of_one_number<std::floor>},
    {"ceil"_id, of_one_number<std::ceil>},
    {"trunc"_id, of_one_number<std::trunc>},
    {"sqrt"_id, of_one_number<std::sqrt>},
    {"cbrt"_id, of_one_number<std::cbrt>},
    {"tan"_id, of_one_number<std::tan>},
    {"asin"_id, of_one_number<std::asin>},
    {"acos"_id, of_one_number<std::acos>},
    {"atan"_id, of_one_number<std::atan>},
    {"sinh"_id, of_one_number<std::sinh>},
    {"cosh"_id, of_one_number<std::cosh>},
    {"tanh"_id, of_one_number<std::tanh>},
    {"log"_id, of_one_number<std::log>},
    {"log2"_id, of_one_number<std::log2>},
    {"log10"_id, of_one_number<std::log10>},
    {"round"_id, [](const Call& c) -> Value { return std::floor(c.number(0) + 0.5); }},
    {"pow"_id, [](const Call& c) { return c.vm.binary("**"_id, c.raw(0), c.raw(1)); }},
    {"atan2"_id, [](const Call& c) -> Value { return std::atan2(c.number(0), c.number(1)); }},
    {"min"_id, [](const Call& c) { return extreme(c, HUGE_VAL, std::less()); }},
    {"max"_id, [](const Call& c) { return extreme(c, -HUGE_VAL, std::greater()); }},
    {"random"_id, [](const Call& c) -> Value { return c.vm.host().random(); }},
    {"hypot"_id,
     [](const Call& c) -> Value {
       return std::hypot(c.number(0), c.number(1, 0), c.number(2, 0));
     }},
    {"sign"_id,
     [](const Call& c) -> Value {
       const double number = c.number(0);
       return number > 0 ? 1 : number < 0 ? -1 : number;
     }},
};

Value math_member(Id name) {
  switch (name) {
    case "PI"_id: return std::numbers::pi;
    case "E"_id: return std::numbers::e;
    case "LN2"_id: return std::numbers::ln2;
    case "LN10"_id: return std::numbers::ln10;
    case "LOG2E"_id: return std::numbers::log2e;
    case "LOG10E"_id: return std::numbers::log10e;
    case "SQRT2"_id: return std::numbers::sqrt2;
    case "SQRT1_2"_id: return std::numbers::sqrt2 / 2;
    default: return find_builtin(math_functions, name);
  }
}

// The global objects are functions, and are told apart by their addresses.

Value math_object(const Call& call) { call.vm.fail("Math is not a function"); }
Value object_constructor(const Call& call) { return call.vm.make_object(); }
Value number_constructor(const Call& call) { return call.number(0, 0); }
Value string_constructor(const Call& call) { return Value(call.has(0) ? call.text(0) : ""); }

Value array_constructor(const Call& call) {
  Object* const array = call.vm.make_array();
  if (call.arguments.size() == 1 && call[0].is(Value::Kind::number)) {
    array->items.resize(call.integer(0, 0, 0, INT32_MAX));
  } else {
    array->items.assign(call.arguments.begin(), call.arguments.end());
  }
  return array;
}

Value error_constructor(const Call& call) {
  Object* const error = call.vm.make_object();
  call.vm.set(error, "message", call[0]);
  return error;
}

/// Reads the number that a text starts with. Base 0 is decimal with a fraction.
Value leading_number(const Call& call, int base) {
  std::string_view text = call.text(0);
  call.vm.spend(text.size());
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n+"), text.size()));
  if (base != 0 && text.starts_with("0x")) {
    text.remove_prefix(2);
    base = 16;
  }
  double real = NAN;
  std::int64_t whole = 0;
  const char* const end = text.data() + text.size();
  if (base == 0) {
    std::from_chars(text.data(), end, real);
  } else if (std::from_chars(text.data(), end, whole, base).ec == std::errc()) {
    real = static_cast<double>(whole);
  }
  return real;
}

constexpr Builtin global_functions[] = {
    {"Math"_id, math_object},
    {"Array"_id, array_constructor},
    {"Object"_id, object_constructor},
    {"Number"_id, number_constructor},
    {"String"_id, string_constructor},
    {"Error"_id, error_constructor},
    {"RegExp"_id, make_pattern},
    {"Boolean"_id, [](const Call& c) { return Value::boolean(c.raw(0).truthy()); }},
    {"isNaN"_id, [](const Call& c) { return Value::boolean(std::isnan(c.number(0))); }},
    {"isFinite"_id, [](const Call& c) { return Value::boolean(std::isfinite(c.number(0))); }},
    {"parseFloat"_id, [](const Call& c) { return leading_number(c, 0); }},
    {"parseInt"_id, [](const Call& c) { return leading_number(c, c.integer(1, 10, 2, 36)); }},
};

/// Those of `Array`, `Object`, `Number` and `String`, and of all functions.
constexpr Builtin static_functions[] = {
    {"isArray"_id, [](const Call& c) { return Value::boolean(c[0].is_array()); }},
    {"isInteger"_id,
     [](const Call& c) { return Value::boolean(c.number(0) - std::floor(c.number(0)) == 0); }},
    {"keys"_id,
     [](const Call& c) -> Value {
       Object* const keys = c.vm.make_array();
       if (!c.raw(0).is(Value::Kind::object)) return keys;
       for (const Field& field : c.raw(0).object->fields) keys->items.emplace_back(field.name);
       return keys;
     }},
    {"fromCharCode"_id,
     [](const Call& c) {
       std::string text;
       for (std::size_t i = 0; i < c.arguments.size(); ++i) {
         detail::append_utf8(text, c.integer(i, 0, 0, 0x10FFFF));
       }
       return c.vm.make_string(text);
     }},
    {"call"_id,
     [](const Call& c) {
       return c.vm.call(c.self, c.raw(0), c.arguments.subspan(c.arguments.empty() ? 0 : 1));
     }},
    {"apply"_id,
     [](const Call& c) {
       const Value list = c[1];
       const std::span<Value> copy =
           c.vm.make_span<Value>(list.is_array() ? list.object->items.size() : 0);
       if (!copy.empty()) std::ranges::copy(list.object->items, copy.begin());
       return c.vm.call(c.self, c.raw(0), copy);
     }},
};

Value to_fixed(const Call& call) {
  const double number = call.vm.to_number(call.self);
  if (!(std::abs(number) < 1e21)) return Value(call.vm.to_string(number));
  call.vm.spend(50);
  // JavaScript rounds an exact half away from zero, where C++ rounds it to even.
  const int digits = call.integer(0, 0, 0, 100);
  const double scaled = number * std::pow(10, digits);
  const bool is_half = std::abs(scaled - std::trunc(scaled)) == 0.5 &&
                       std::fma(number, std::pow(10, digits), -scaled) == 0;
  return call.vm.make_string(
      fmt::format("{:.{}f}", is_half ? std::nextafter(number, 2 * number) : number + 0.0, digits));
}

Value number_to_string(const Call& call) {
  const int base = call.integer(0, 10, 2, 36);
  const double number = call.vm.to_number(call.self);
  if (base == 10 || !(std::abs(number) < 0x1p62)) return Value(call.vm.to_string(call.self));
  char digits[72];
  return call.vm.make_string(
      {digits,
       std::to_chars(digits, std::end(digits), static_cast<std::int64_t>(number), base).ptr});
}

/// As in American English, whatever the locale.
Value with_separators(const Call& call) {
  const double number = call.vm.to_number(call.self);
  if (!(std::abs(number) < 1e15)) return Value(call.vm.to_string(number));
  std::string text(call.vm.to_string(std::round(number * 1000) / 1000));
  const int first_digit = text.starts_with('-') ? 1 : 0;
  for (int at = static_cast<int>(std::min(text.find('.'), text.size())) - 3; at > first_digit;
       at -= 3) {
    text.insert(text.begin() + at, ',');
  }
  return call.vm.make_string(text);
}

constexpr Builtin number_methods[] = {
    {"toFixed"_id, to_fixed},
    {"toString"_id, number_to_string},
    {"toLocaleString"_id, with_separators},
    {"valueOf"_id, [](const Call& c) { return c.vm.unwrap(c.self); }},
};

}  // namespace

Value standard_global(Id name) {
  switch (name) {
    case "undefined"_id: return {};
    case "NaN"_id: return double{NAN};
    case "Infinity"_id: return HUGE_VAL;
    default: return find_builtin(global_functions, name);
  }
}

Value function_member(Value function, Id name) {
  const Native native = function.is(Value::Kind::native) ? function.native : nullptr;
  if (native == math_object) return math_member(name);
  if (native == number_constructor) {
    if (name == "MAX_VALUE"_id) return std::numeric_limits<double>::max();
    if (name == "EPSILON"_id) return std::numeric_limits<double>::epsilon();
    if (const Value same = standard_global(name); !same.is_nothing()) return same;
  }
  return find_builtin(static_functions, name);
}

Value number_member(Id name) { return find_builtin(number_methods, name); }

bool is_instance(Value left, Value right) {
  const Native type = right.is(Value::Kind::native) ? right.native : nullptr;
  if (type == array_constructor) return left.is_array();
  return type == object_constructor && left.kind >= Value::Kind::object;
}

}  // namespace gnomon::lottie::script
