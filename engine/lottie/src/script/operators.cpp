// Conversions, operators and access to members.
#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/internal/numbers.hpp"

#include "script/interpreter.hpp"

namespace gnomon::lottie::script {
namespace {

std::uint32_t to_bits(double number) {
  if (!std::isfinite(number)) return 0;
  if (std::abs(number) > 0x1p62) number = std::fmod(number, 0x1p32);
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

Value number_operation(Id operation, double a, double b) {
  const auto from_bits = [](std::uint32_t bits) { return double{1} * std::int32_t(bits); };
  switch (operation) {
    case "+"_id: return a + b;
    case "-"_id: return a - b;
    case "*"_id: return a * b;
    case "/"_id: return a / b;
    case "%"_id: return std::fmod(a, b);
    case "**"_id: return std::pow(a, b);
    case "<"_id: return Value::boolean(a < b);
    case ">"_id: return Value::boolean(a > b);
    case "<="_id: return Value::boolean(a <= b);
    case ">="_id: return Value::boolean(a >= b);
    case "&"_id: return from_bits(to_bits(a) & to_bits(b));
    case "|"_id: return from_bits(to_bits(a) | to_bits(b));
    case "^"_id: return from_bits(to_bits(a) ^ to_bits(b));
    case "<<"_id: return from_bits(to_bits(a) << (to_bits(b) & 31U));
    case ">>"_id: return from_bits(std::int32_t(to_bits(a)) >> (to_bits(b) & 31U));
    default: return static_cast<double>(to_bits(a) >> (to_bits(b) & 31U));
  }
}

/// The place in an array that a key names, or −1. `for in` gives such keys as strings.
double as_index(Value key) {
  double index = key.is(Value::Kind::number) ? key.number : -1;
  if (key.is(Value::Kind::string) && key.size < 12) {
    if (const auto parsed = detail::parse_exactly<std::uint32_t>(key.text())) index = *parsed;
  }
  return index >= 0 && index < 0x1p32 && index == std::floor(index) ? index : -1;
}

}  // namespace

Object* Interpreter::make_object() {
  return new (do_allocate(sizeof(Object), alignof(Object)))
      Object{false, std::pmr::vector<Value>(this), std::pmr::vector<Field>(this)};
}

Object* Interpreter::make_array(std::size_t size) {
  Object* const array = make_object();
  array->is_array = true;
  array->items.resize(size);
  return array;
}

Value Interpreter::make_array(std::initializer_list<Value> items) {
  Object* const array = make_array();
  array->items = items;
  return array;
}

Value Interpreter::make_string(std::string_view text) { return concatenate(text, {}); }

Value Interpreter::concatenate(std::string_view first, std::string_view second) {
  const std::span<char> joined = make_span<char>(first.size() + second.size());
  std::ranges::copy(second, std::ranges::copy(first, joined.begin()).out);
  return Value(std::string_view(joined.data(), joined.size()));
}

double Interpreter::convert_to_number(Value value) {
  value = unwrap(value);
  if (value.is(Value::Kind::number) || value.is(Value::Kind::boolean)) return value.number;
  if (value.is(Value::Kind::null)) return 0;
  if (value.is_array() && value.object->items.size() == 1) {
    return deeper([&] { return to_number(value.object->items[0]); });
  }
  if (!value.is(Value::Kind::string)) return NAN;
  spend(4 + value.size);
  std::string_view text = value.text();
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n+"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  return text.empty() ? 0 : detail::parse_exactly<double>(text).value_or(NAN);
}

std::string_view Interpreter::join(const Object& array, std::string_view separator) {
  std::pmr::string text(this);
  for (std::size_t i = 0; i < array.items.size(); ++i) {
    spend(1);
    if (i > 0) text += separator;
    if (!array.items[i].is_nothing()) text += deeper([&] { return to_string(array.items[i]); });
  }
  return make_string(text).text();
}

std::string_view Interpreter::to_string(Value value) {
  value = unwrap(value);
  switch (value.kind) {
    case Value::Kind::string: return value.text();
    case Value::Kind::boolean: return value.truthy() ? "true" : "false";
    case Value::Kind::null: return "null";
    case Value::Kind::undefined: return "undefined";
    case Value::Kind::number: break;
    default: return value.is_array() ? join(*value.object, ",") : "[object Object]";
  }
  if (std::isnan(value.number)) return "NaN";
  if (std::isinf(value.number)) return value.number > 0 ? "Infinity" : "-Infinity";
  spend(10);
  char digits[32];
  return make_string({digits, fmt::format_to(digits, "{}", value.number + 0.0)}).text();
}

Value Interpreter::get(Value object, Id name) {
  spend(2);
  Value found(Value::Kind::unset);
  if (object.is(Value::Kind::host)) {
    found = host_->member(object, name);
    if (found.is(Value::Kind::unset)) object = unwrap(object);
  }
  if (object.is_nothing()) fail(fmt::format("{} has no members", to_string(object)));
  if (object.is(Value::Kind::object)) {
    spend(object.object->fields.size() / 8);
    for (const Field& field : object.object->fields) {
      if (field.id == name) return field.value;
    }
    found = object.is_array() ? array_member(*object.object, name) : object_member(name);
  } else if (object.is(Value::Kind::string)) {
    found = string_member(*this, object.text(), name);
  } else if (object.is(Value::Kind::number) || object.is(Value::Kind::boolean)) {
    found = number_member(name);
  } else if (!object.is(Value::Kind::host)) {
    found = function_member(object, name);
  }
  return found.is(Value::Kind::unset) ? Value() : found;
}

Value Interpreter::get_index(Value object, Value key) {
  key = unwrap(key);
  const double index = as_index(key);
  if (index >= 0) {
    object = unwrap(object);
    const auto place = static_cast<std::size_t>(index);
    if (object.is_array()) {
      return place < object.object->items.size() ? object.object->items[place] : Value();
    }
    if (object.is(Value::Kind::string)) {
      spend(object.size / 8);
      const std::string_view character = characters(object.text(), place, 1);
      return character.empty() ? Value() : Value(character);
    }
    // lottie-web hands over some properties of one dimension as arrays of one.
    if (object.is(Value::Kind::number) && place == 0) return object;
  }
  const std::string_view name = to_string(key);
  spend(name.size() / 4);
  return get(object, id_of(name));
}

void Interpreter::set(Value object, std::string_view name, Value value) {
  if (!object.is(Value::Kind::object)) fail(fmt::format("{:.100} cannot be set here", name));
  if (object.is_array() && name == "length") {
    const double length = as_index(value);
    if (length < 0) fail("this is no length for an array");
    spend(static_cast<std::size_t>(length));
    return object.object->items.resize(static_cast<std::size_t>(length));
  }
  std::pmr::vector<Field>& fields = object.object->fields;
  spend(fields.size() / 8 + name.size() / 4);
  const Id id = id_of(name);
  if (const auto field = std::ranges::find(fields, id, &Field::id); field != fields.end()) {
    field->value = value;
  } else {
    fields.push_back({id, name, value});
  }
}

void Interpreter::set_index(Value object, Value key, Value value) {
  key = unwrap(key);
  object = unwrap(object);
  const double index = as_index(key);
  if (index < 0 || !object.is_array()) return set(object, to_string(key), value);
  std::pmr::vector<Value>& items = object.object->items;
  const auto place = static_cast<std::size_t>(index);
  if (place >= items.size()) {
    if (place < items.capacity()) spend(place - items.size());
    items.resize(place + 1);
  }
  items[place] = value;
}

bool Interpreter::strictly_equal(Value left, Value right) {
  if (left.kind != right.kind) return false;
  switch (left.kind) {
    case Value::Kind::boolean:
    case Value::Kind::number: return left.number == right.number;
    case Value::Kind::string:
      spend(std::min(left.size, right.size) / 16);
      return left.text() == right.text();
    case Value::Kind::object: return left.object == right.object;
    case Value::Kind::closure: return left.closure == right.closure;
    case Value::Kind::native: return left.native == right.native;
    case Value::Kind::host: return left.host == right.host;
    default: return true;
  }
}

bool Interpreter::loosely_equal(Value left, Value right) {
  if (left.is_nothing() || right.is_nothing()) return left.is_nothing() == right.is_nothing();
  left = unwrap(left);
  right = unwrap(right);
  return left.kind == right.kind ? strictly_equal(left, right)
                                 : to_number(left) == to_number(right);
}

/// A number that is added to a vector changes its first component, and one of two vectors may be
/// shorter.
Value Interpreter::vector_arithmetic(Id operation, Value left, Value right) {
  const bool scales = operation == "*"_id || operation == "/"_id;
  const auto size_of = [](Value v) { return v.is_array() ? v.object->items.size() : 0; };
  if (scales && left.is_array() && right.is_array()) return 0.0;
  const auto component = [&](Value v, std::size_t i) {
    if (!v.is_array()) return scales || i == 0 ? to_number(v) : 0;
    if (i >= size_of(v)) return 0.0;
    return scales || !v.object->items[i].is_nothing() ? to_number(v.object->items[i]) : 0;
  };
  Object* const result = make_array(std::max(size_of(left), size_of(right)));
  for (std::size_t i = 0; i < result->items.size(); ++i) {
    const double a = component(left, i);
    result->items[i] = number_operation(operation, a, component(right, i));
  }
  return result;
}

Value Interpreter::binary(Id operation, Value left, Value right) {
  switch (operation) {
    case "==="_id: return Value::boolean(strictly_equal(left, right));
    case "!=="_id: return Value::boolean(!strictly_equal(left, right));
    case "=="_id: return Value::boolean(loosely_equal(left, right));
    case "!="_id: return Value::boolean(!loosely_equal(left, right));
    case "in"_id: return Value::boolean(!get_index(right, left).is(Value::Kind::undefined));
    case "instanceof"_id: return Value::boolean(is_instance(unwrap(left), right));
    case "%"_id:
    case "**"_id: spend(8); break;
    default: break;
  }
  left = unwrap(left);
  right = unwrap(right);
  const bool is_text[] = {left.is(Value::Kind::string), right.is(Value::Kind::string)};
  if (operation == "+"_id && (is_text[0] || is_text[1])) {
    const std::string_view first = to_string(left);
    return concatenate(first, to_string(right));
  }
  if ((left.is_array() || right.is_array()) &&
      (operation == "+"_id || operation == "-"_id || operation == "*"_id || operation == "/"_id)) {
    return vector_arithmetic(operation, left, right);
  }
  if (is_text[0] && is_text[1] &&
      (operation == "<"_id || operation == ">"_id || operation == "<="_id ||
       operation == ">="_id)) {
    spend(left.size / 16);
    return number_operation(operation, left.text().compare(right.text()), 0);
  }
  const double a = to_number(left);
  const double b = to_number(right);
  if (operation == "%"_id && std::abs(a) > 0x1p60 * std::abs(b)) spend(500);  // It goes bit by bit.
  return number_operation(operation, a, b);
}

}  // namespace gnomon::lottie::script
