#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "files.hpp"

namespace gnomon::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string label_of(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

/// A value on one line: "name: Walk, seconds: 0.7" or "512 512".
std::string line_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return fmt::format("{:g}", value.get<double>());
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.empty()) return "none";
  if (value.is_primitive()) return value.dump();
  std::string line;
  for (const auto& item : value.items()) {
    if (!line.empty()) line += item.value().is_number() && value.is_array() ? " " : ", ";
    if (value.is_object()) line += label_of(item.key()) + ": ";
    line += line_of(item.value());
  }
  return line;
}

void print_as_text(const Json& facts) {
  for (const auto& fact : facts.items()) {
    const Json& value = fact.value();
    if (value.is_array() && !value.empty() && !value.front().is_number()) {
      fmt::print("{} ({}):\n", label_of(fact.key()), value.size());
      for (const Json& item : value) fmt::print("  {}\n", line_of(item));
    } else {
      fmt::print("{}: {}\n", label_of(fact.key()), line_of(value));
    }
  }
}

}  // namespace

void info(const InfoOptions& options) {
  const Json facts =
      is_artwork(options.file) ? describe_artwork(options.file) : describe_model(options);
  if (options.json) {
    fmt::print("{}\n", facts.dump(2, ' ', false, Json::error_handler_t::replace));
  } else {
    print_as_text(facts);
  }
}

}  // namespace gnomon::cli
