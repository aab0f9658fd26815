#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/lazy_bytes.hpp"
#include "gnomon/io/model_file.hpp"

// JSON as glTF and scene files need it: members in order, and errors that name their place.
namespace gnomon::detail {

struct JsonMember;

struct JsonValue {
  using Array = std::vector<JsonValue>;
  using Object = std::vector<JsonMember>;

  std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Object> content;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&content);
  }
  bool operator==(const JsonValue& other) const;
};

struct JsonMember {
  std::string key;
  JsonValue value;

  bool operator==(const JsonMember& other) const = default;
};

/// Calls `change` with each value in `json`, and last with `json` itself.
template <class Change>
void change_each_value(JsonValue& json, const Change& change) {
  if (auto* array = std::get_if<JsonValue::Array>(&json.content)) {
    for (JsonValue& item : *array) change_each_value(item, change);
  } else if (auto* object = std::get_if<JsonValue::Object>(&json.content)) {
    for (JsonMember& member : *object) change_each_value(member.value, change);
  }
  change(json);
}

/// Errors name the line and the column.
JsonValue parse_json(const LazyBytes& bytes, const ModelLimits& limits);
/// Indented, with whatever is short on one line.
std::string json_text(const JsonValue& value);

/// An Error that names its place already.
class JsonError : public Error {
 public:
  using Error::Error;
};

/// A place in a parsed document, which may hold nothing. Reading what is missing or of another type
/// throws an Error that starts with the place, as in "nodes[2].mesh: ".
class Json {
 public:
  Json() = default;
  explicit Json(const JsonValue& document) : document_(&document), value_(&document) {}

  /// False for what is missing or null.
  explicit operator bool() const { return value_ != nullptr && value_->content.index() != 0; }
  const JsonValue& value() const;
  template <class T>
  bool is() const {
    return value_ != nullptr && value_->as<T>() != nullptr;
  }

  /// A member, and the last if several have this key. `key` must outlive the result.
  Json operator[](std::string_view key) const;
  /// The key under which `[]` found this. It lives as long as the document.
  std::string_view key() const { return key_; }
  std::vector<std::pair<std::string_view, Json>> members() const;

  /// What is missing counts as an empty array.
  std::size_t size() const;
  Json item(std::size_t index) const;
  std::vector<Json> items() const;

  double number() const;  ///< Within a float's range.
  double number(double otherwise) const { return *this ? number() : otherwise; }
  std::uint64_t whole() const;  ///< From 0 to 2⁵³.
  std::uint64_t whole(std::uint64_t otherwise) const { return *this ? whole() : otherwise; }
  bool flag(bool otherwise) const;
  std::string_view text() const;
  std::string_view text(std::string_view otherwise) const { return *this ? text() : otherwise; }
  /// Reads exactly as many numbers as `numbers` holds. If this is missing, they stay as they are.
  void read(std::span<float> numbers) const;
  void read(std::span<double> numbers) const;
  /// This number, checked as an index into `array`.
  std::size_t index_into(Json array) const;

  std::string place() const;
  [[noreturn]] void fail(std::string_view cause) const;
  /// Calls `action`. An Error of its that names no place gets this one.
  template <class Action>
  auto blame(const Action& action) const {
    try {
      return action();
    } catch (const JsonError&) {
      throw;
    } catch (const Error& error) {
      fail(error.what());
    }
  }

 private:
  Json at(const JsonValue& value) const;
  template <class T>
  const T& expect(std::string_view what) const;

  const JsonValue* document_ = nullptr;
  const JsonValue* value_ = nullptr;
  const JsonValue* owner_ = nullptr;  // The object that lacks a missing value.
  std::string_view key_;
};

}  // namespace gnomon::detail
