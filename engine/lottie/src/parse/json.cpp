#include "parse/json.hpp"

#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/json_census.hpp"
#include "gnomon/core/internal/json_fault.hpp"

namespace gnomon::lottie {
namespace {

/// Only as deep as this is searched for a place, and shown of it.
constexpr int max_place_depth = 24;

bool find_place(const nlohmann::json& node, const nlohmann::json* wanted, int depth,
                std::string& place) {
  if (&node == wanted) return true;
  if (!node.is_structured() || depth == max_place_depth) return false;
  std::size_t index = 0;
  for (auto child = node.begin(); child != node.end(); ++child, ++index) {
    if (!find_place(*child, wanted, depth + 1, place)) continue;
    place.insert(0, node.is_array() ? fmt::format("[{}]", index) : "." + child.key());
    return true;
  }
  return false;
}

/// The library's exceptions hold no offset for an overflow, but its events do.
std::string_view up_to_fault(std::string_view text) {
  struct FaultFinder : nlohmann::detail::json_sax_acceptor<nlohmann::json> {
    std::size_t offset = 0;
    bool parse_error(std::size_t at, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) {
      offset = at;
      return false;
    }
  } finder;
  nlohmann::json::sax_parse(text, &finder);
  return text.substr(0, finder.offset);
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::string name, const LottieLimits& limits)
    : name_(std::move(name)) {
  if (text.empty()) throw Error(name_ + ": the file is empty");
  // A group is an object in an array, and values lie a few levels further down.
  const std::uint64_t levels = 2 * std::min<std::uint64_t>(limits.nesting, INT32_MAX) + 32;
  const detail::LazyBytes bytes(text);
  try {
    text = detail::read_json(bytes, {limits.json_values, levels});
    root_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(text));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", name_, error.what()));
  } catch (const nlohmann::json::out_of_range& error) {
    throw Error(fmt::format("{}: {}", name_, detail::json_fault(error.what(), up_to_fault(text))));
  } catch (const nlohmann::json::exception& error) {
    throw Error(fmt::format("{}: {}", name_, detail::json_fault(error.what(), {})));
  }
}

JsonDocument::~JsonDocument() = default;

bool JsonDocument::accepts(std::string_view text) { return nlohmann::json::accept(text); }

std::string JsonDocument::place_of(const nlohmann::json* value) const {
  std::string place;
  find_place(*root_, value, 0, place);
  return place.starts_with('.') ? place.substr(1) : place;
}

Json::operator bool() const { return value_ != nullptr && !value_->is_null(); }
bool Json::is_object() const { return value_ != nullptr && value_->is_object(); }
bool Json::is_array() const { return value_ != nullptr && value_->is_array(); }
std::size_t Json::size() const { return is_array() ? value_->size() : 0; }

Json Json::operator[](std::string_view key) const {
  if (!is_object()) return {*document_, nullptr};
  const auto& members = value_->get_ref<const nlohmann::json::object_t&>();
  const auto found = members.find(key);
  return {*document_, found == members.end() ? nullptr : &found->second};
}

Json Json::at(std::size_t index) const {
  return {*document_, index < size() ? &(*value_)[index] : nullptr};
}

std::optional<double> Json::number() const {
  if (value_ == nullptr) return std::nullopt;
  if (value_->is_boolean()) return value_->get<bool>() ? 1 : 0;
  double result = 0;
  if (value_->is_number()) {
    result = value_->get<double>();
  } else {
    const std::string_view numeral = text();
    const char* end = numeral.data() + numeral.size();
    const auto [stop, fault] = std::from_chars(numeral.data(), end, result);
    if (fault != std::errc() || stop != end) return std::nullopt;
  }
  if (!(std::abs(result) <= std::numeric_limits<float>::max())) {
    fail(fmt::format("{} is not a usable number", result));
  }
  return result;
}

int Json::integer(int fallback) const {
  return static_cast<int>(std::clamp(number(fallback), -1e9, 1e9));
}

std::string_view Json::text() const {
  if (value_ == nullptr || !value_->is_string()) return {};
  return value_->get_ref<const std::string&>();
}

std::string Json::id() const {
  if (value_ != nullptr && value_->is_number()) return fmt::format("{}", value_->get<double>());
  return std::string(text());
}

std::string Json::place() const { return document_->place_of(value_); }

void Json::fail(std::string_view cause) const {
  const std::string place = this->place();
  throw Error(
      fmt::format("{}: {}{}{}", document_->name(), place, place.empty() ? "" : ": ", cause));
}

}  // namespace gnomon::lottie
