#include "css.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <glib.h>

namespace gnomon::svg {
namespace {

constexpr float largest_number = 1e30F;

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (end > start) parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), g_ascii_tolower);
  return lower;
}

std::vector<std::string_view> words(std::string_view text) { return split(text, " \t\r\n,"); }

std::vector<Declaration> declarations(std::string_view css) {
  std::vector<Declaration> found;
  for (const std::string_view part : split(css, ";{}")) {
    const std::size_t colon = part.find(':');
    if (colon == std::string_view::npos) continue;
    found.push_back({trimmed(part.substr(0, colon)), trimmed(part.substr(colon + 1))});
  }
  return found;
}

std::optional<float> parse_length(std::string_view text, std::optional<float> whole) {
  static constexpr std::pair<std::string_view, float> units[] = {
      {"", 1},           {"px", 1},          {"in", 96}, {"cm", 96 / 2.54F}, {"mm", 96 / 25.4F},
      {"Q", 24 / 25.4F}, {"pt", 96 / 72.0F}, {"pc", 16}, {"em", 16},         {"rem", 16},
      {"ex", 8}};
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  float number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  if (parsed.ec != std::errc() || !(std::abs(number) < largest_number)) return std::nullopt;
  const std::string_view unit = text.substr(parsed.ptr - text.data());
  if (unit == "%" && whole) return number / 100 * *whole;
  for (const auto& [name, pixels] : units) {
    if (unit == name) return number * pixels;
  }
  return std::nullopt;
}

NumberList read_numbers(std::string_view text) {
  NumberList list;
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,+"), text.size()));
    float number = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    if (parsed.ec != std::errc() || !(std::abs(number) < largest_number)) break;
    list.values.push_back(number);
    text.remove_prefix(parsed.ptr - text.data());
  }
  list.complete = text.empty();
  return list;
}

std::string id_in_url(std::string_view value) {
  if (!value.starts_with("url(")) return {};
  const std::size_t start = value.find_first_not_of("\"' ", 4);
  if (start == std::string_view::npos || value[start] != '#') return {};
  value.remove_prefix(start + 1);
  return std::string(value.substr(0, value.find_first_of("\"') ")));
}

std::string escape_identifier(std::string_view name) {
  std::string escaped;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    escaped += byte >= 0x80 ? std::string(1, c) : fmt::format("\\{:x} ", byte);
  }
  return escaped;
}

}  // namespace gnomon::svg
