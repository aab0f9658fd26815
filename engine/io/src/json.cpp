#include "gnomon/io/internal/json.hpp"

#include <cmath>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

namespace gnomon::detail {
namespace {

/// Appends the way from `from` down to `target`, if there is one. Places are only worked out for
/// errors, so reading pays nothing for them.
bool append_way(const JsonValue& from, const JsonValue* target, std::string& way) {
  if (&from == target) return true;
  const std::size_t length = way.size();
  if (const auto* array = from.as<JsonValue::Array>()) {
    for (const JsonValue& item : *array) {
      if (!append_way(item, target, way)) continue;
      way.insert(length, fmt::format("[{}]", &item - array->data()));
      return true;
    }
  } else if (const auto* object = from.as<JsonValue::Object>()) {
    for (const JsonMember& member : *object) {
      if (!append_way(member.value, target, way)) continue;
      way.insert(length, "." + member.key);
      return true;
    }
  }
  return false;
}

template <class Number>
void read_numbers(const Json& json, std::span<Number> numbers) {
  if (!json) return;
  if (json.size() != numbers.size()) {
    json.fail(fmt::format("must have {} numbers, but has {}", numbers.size(), json.size()));
  }
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = static_cast<Number>(json.item(i).number());
  }
}

}  // namespace

bool JsonValue::operator==(const JsonValue& other) const { return content == other.content; }

template <class T>
const T& Json::expect(std::string_view what) const {
  const T* content = value().as<T>();
  if (content == nullptr) fail(fmt::format("must be {}", what));
  return *content;
}

const JsonValue& Json::value() const {
  if (value_ == nullptr) fail("is missing");
  return *value_;
}

Json Json::at(const JsonValue& value) const {
  Json json;
  json.document_ = document_;
  json.value_ = &value;
  return json;
}

Json Json::operator[](std::string_view key) const {
  if (value_ == nullptr) return *this;
  if (*this) {
    // Members are searched one by one. Tables by id, which may be long, are only ever listed.
    constexpr std::size_t most_members = 256;
    const auto& object = expect<JsonValue::Object>("an object");
    if (object.size() > most_members) fail(fmt::format("has over {} members", most_members));
    for (auto member = object.rbegin(); member != object.rend(); ++member) {
      if (member->key != key) continue;
      Json found = at(member->value);
      found.key_ = member->key;
      return found;
    }
  }
  Json missing;
  missing.document_ = document_;
  missing.owner_ = value_;
  missing.key_ = key;
  return missing;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
  std::vector<std::pair<std::string_view, Json>> members;
  if (!*this) return members;
  for (const JsonMember& member : expect<JsonValue::Object>("an object")) {
    members.emplace_back(member.key, at(member.value));
  }
  return members;
}

std::size_t Json::size() const { return *this ? expect<JsonValue::Array>("an array").size() : 0; }

Json Json::item(std::size_t index) const {
  const auto& array = expect<JsonValue::Array>("an array");
  if (index >= array.size()) fail(fmt::format("has no item {}", index));
  return at(array[index]);
}

std::vector<Json> Json::items() const {
  std::vector<Json> items(size());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = item(i);
  return items;
}

double Json::number() const {
  if (const auto* integer = value().as<std::int64_t>()) return static_cast<double>(*integer);
  const double number = expect<double>("a number");
  if (std::isinf(static_cast<float>(number))) fail(fmt::format("{:g} is too large", number));
  return number;
}

std::uint64_t Json::whole() const {
  const double exact = number();
  if (exact < 0 || exact > 0x1p53 || exact != std::floor(exact)) {
    fail(fmt::format("is {:g}, but must be a whole number from 0", exact));
  }
  return static_cast<std::uint64_t>(exact);
}

bool Json::flag(bool otherwise) const { return *this ? expect<bool>("true or false") : otherwise; }
std::string_view Json::text() const { return expect<std::string>("a string"); }
void Json::read(std::span<float> numbers) const { read_numbers(*this, numbers); }
void Json::read(std::span<double> numbers) const { read_numbers(*this, numbers); }

std::size_t Json::index_into(Json array) const {
  const std::uint64_t index = whole();
  if (index >= array.size()) {
    fail(fmt::format("is {}, but \"{}\" has {} items", index, array.place(), array.size()));
  }
  return index;
}

std::string Json::place() const {
  std::string way;
  if (document_ != nullptr) append_way(*document_, value_ != nullptr ? value_ : owner_, way);
  if (value_ == nullptr) way += fmt::format(".{}", key_);
  return way.starts_with('.') ? way.substr(1) : way;
}

void Json::fail(std::string_view cause) const {
  const std::string where = place();
  throw JsonError(fmt::format("{}: {}", where.empty() ? "the top level" : where, cause));
}

}  // namespace gnomon::detail
