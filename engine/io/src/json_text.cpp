// The only file of `io` and `document` that includes the JSON library, which is slow to compile.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/json_census.hpp"
#include "gnomon/core/internal/json_fault.hpp"
#include "gnomon/io/internal/json.hpp"

namespace gnomon::detail {
namespace {

/// Receives the parser's events.
class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text) {}

  JsonValue take() { return std::move(document_); }

  bool null() override { return put(std::monostate()); }
  bool boolean(bool value) override { return put(value); }
  bool number_integer(std::int64_t value) override { return put(value); }
  bool number_unsigned(std::uint64_t value) override {
    return value > INT64_MAX ? put(static_cast<double>(value))
                             : put(static_cast<std::int64_t>(value));
  }
  bool number_float(double value, const std::string& /*text*/) override { return put(value); }
  bool string(std::string& value) override { return put(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(JsonValue::Object()); }
  bool start_array(std::size_t /*size*/) override { return open(JsonValue::Array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(std::string& name) override {
    std::get<JsonValue::Object>(open_.back()->content).push_back({std::move(name), {}});
    return true;
  }

  bool parse_error(std::size_t offset, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    throw Error(json_fault(error.what(), text_.substr(0, offset)));
  }

 private:
  JsonValue& next() {
    if (open_.empty()) return document_;
    if (auto* array = std::get_if<JsonValue::Array>(&open_.back()->content)) {
      if (array->empty()) array->reserve(4);  // Most are vectors.
      return array->emplace_back();
    }
    return std::get<JsonValue::Object>(open_.back()->content).back().value;
  }
  template <class T>
  bool put(T content) {
    next().content = std::move(content);
    return true;
  }
  template <class Container>
  bool open(Container container) {
    open_.push_back(&next());
    open_.back()->content = std::move(container);
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  JsonValue document_;
  std::vector<JsonValue*> open_;
};

constexpr std::size_t line_width = 100;

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Appends the value on one line. Gives up, and returns false, once `out` is longer than `limit`.
bool append_flat(const JsonValue& value, std::string& out, std::size_t limit) {
  if (out.size() > limit) return false;
  if (const auto* array = value.as<JsonValue::Array>()) {
    out += '[';
    for (const JsonValue& item : *array) {
      if (&item != array->data()) out += ", ";
      if (!append_flat(item, out, limit)) return false;
    }
    out += ']';
  } else if (const auto* object = value.as<JsonValue::Object>()) {
    out += '{';
    for (const JsonMember& member : *object) {
      out += fmt::format("{}{}: ", &member == object->data() ? "" : ", ", json_string(member.key));
      if (!append_flat(member.value, out, limit)) return false;
    }
    out += '}';
  } else if (const auto* text = value.as<std::string>()) {
    out += json_string(*text);
  } else if (const auto* number = value.as<double>()) {
    if (!std::isfinite(*number)) throw Error(fmt::format("JSON has no number {}", *number));
    out += fmt::format("{}", *number + 0.0);  // Adding 0 turns −0, which would not read back, to 0.
  } else if (const auto* integer = value.as<std::int64_t>()) {
    out += fmt::format("{}", *integer);
  } else {
    out += value.as<bool>() == nullptr ? "null" : *value.as<bool>() ? "true" : "false";
  }
  return out.size() <= limit;
}

void append_indented(const JsonValue& value, std::size_t indent, std::string& out) {
  const auto* array = value.as<JsonValue::Array>();
  const auto* object = value.as<JsonValue::Object>();
  const std::size_t start = out.size();
  const bool splits =
      (array != nullptr && !array->empty()) || (object != nullptr && !object->empty());
  if (append_flat(value, out, splits ? out.rfind('\n') + line_width : SIZE_MAX)) return;
  out.resize(start);

  const std::string new_line = '\n' + std::string(indent + 2, ' ');
  out += array != nullptr ? '[' : '{';
  if (array != nullptr) {
    for (const JsonValue& item : *array) {
      // All but objects fill their lines.
      const std::size_t end = out.size();
      const bool flows = &item != array->data() && item.as<JsonValue::Object>() == nullptr &&
                         append_flat(item, out += ' ', out.rfind('\n') + line_width);
      if (!flows) {
        out.resize(end);
        append_indented(item, indent + 2, out += new_line);
      }
      out += ',';
    }
  } else {
    for (const JsonMember& member : *object) {
      out += new_line + json_string(member.key) + ": ";
      append_indented(member.value, indent + 2, out);
      out += ',';
    }
  }
  out.pop_back();
  out.append(new_line, 0, indent + 1) += array != nullptr ? ']' : '}';
}

}  // namespace

JsonValue parse_json(const LazyBytes& bytes, const ModelLimits& limits) {
  const std::string_view text =
      read_json(bytes, {limits.json_values, limits.nesting, limits.nodes});
  TreeBuilder builder(text);
  nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder);
  return builder.take();
}

std::string json_text(const JsonValue& value) {
  std::string text;
  append_indented(value, 0, text);
  return text + '\n';
}

}  // namespace gnomon::detail
