#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"

#include "assimp/screening.hpp"

namespace gnomon::io::assimp {
namespace {

constexpr std::string_view blanks = " \t\r\n";

struct PlyProperty {
  std::size_t length_bytes = 0;  ///< 0 unless it is a list.
  std::size_t value_bytes = 0;
};

struct PlyElement {
  std::string_view name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;
};

std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text.remove_prefix(word.size());
  return word;
}

std::uint64_t count_in(std::string_view word) {
  std::uint64_t count = 0;
  if (std::from_chars(word.data(), word.data() + word.size(), count).ec != std::errc()) {
    throw Error(fmt::format("\"{}\" is not a count", word));
  }
  return count;
}

std::size_t bytes_of_type(std::string_view type) {
  static const std::map<std::string_view, std::size_t> sizes{
      {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
      {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
      {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
  const auto size = sizes.find(type);
  if (size == sizes.end()) throw Error(fmt::format("the property type \"{}\" is unknown", type));
  return size->second;
}

/// Leaves the body in `text`.
std::vector<PlyElement> take_header(std::string_view& text, std::string_view& format) {
  std::vector<PlyElement> elements;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    const std::string_view keyword = take_word(line);
    if (keyword == "end_header") return elements;
    if (keyword == "format") format = take_word(line);
    if (keyword == "element") elements.push_back({take_word(line), count_in(take_word(line))});
    if (keyword != "property" || elements.empty()) continue;
    const std::string_view type = take_word(line);
    elements.back().properties.push_back(
        type == "list" ? PlyProperty{bytes_of_type(take_word(line)), bytes_of_type(take_word(line))}
                       : PlyProperty{0, bytes_of_type(type)});
  }
  throw Error("not a PLY file, or cut short: it has no \"end_header\"");
}

/// These two return whether `body` held a whole item. Assimp needs lines that end and are not
/// blank.
bool copy_text_item(std::string_view& body, const PlyElement& element, std::string& out) {
  body.remove_prefix(std::min(body.find_first_not_of(blanks), body.size()));
  std::string_view line = take_line(body);
  out.append(line).push_back('\n');
  for (const PlyProperty& property : element.properties) {
    const std::string_view first = take_word(line);
    if (first.empty()) return false;
    for (std::uint64_t left = property.length_bytes == 0 ? 0 : count_in(first); left > 0; --left) {
      if (take_word(line).empty()) return false;
    }
  }
  return true;
}

bool skip_binary_item(std::string_view& body, const PlyElement& element, bool big_endian) {
  for (const auto& [length_bytes, value_bytes] : element.properties) {
    if (body.size() < length_bytes) return false;
    std::uint64_t length = length_bytes == 0 ? 1 : 0;
    for (std::size_t i = 0; i < length_bytes; ++i) {
      length = length << 8 | static_cast<std::uint8_t>(body[big_endian ? i : length_bytes - 1 - i]);
    }
    if (length > (body.size() - length_bytes) / value_bytes) return false;
    body.remove_prefix(length_bytes + length * value_bytes);
  }
  return true;
}

}  // namespace

void expect_ply(const LazyBytes& file, const Import& import) {
  constexpr std::size_t longest_header = 1U << 20U;
  std::string_view head = file.part(0, longest_header).read();
  if (head.find("end_header") == std::string_view::npos) return;
  std::string_view format;
  for (const PlyElement& element : take_header(head, format)) {
    if (element.count > file.size()) return;  // It is cut short, which says more.
    if (element.name == "vertex") import.expect_bytes(element.count * bytes_per_vertex);
    if (element.name == "face") import.expect_bytes(element.count * 3 * sizeof(std::uint32_t));
  }
}

std::string_view screen_ply(std::string_view bytes, std::string& mended) {
  std::string_view body = bytes;
  std::string_view format;
  const std::vector<PlyElement> elements = take_header(body, format);
  const bool binary = format.starts_with("binary");
  const std::string_view header = bytes.substr(0, bytes.size() - body.size());
  mended = header;
  for (const PlyElement& element : elements) {
    if (element.count > 0 && element.properties.empty()) {
      throw Error(fmt::format("the element \"{}\" has no properties", element.name));
    }
    for (std::uint64_t item = 0; item < element.count; ++item) {
      if (binary ? skip_binary_item(body, element, format == "binary_big_endian")
                 : copy_text_item(body, element, mended)) {
        continue;
      }
      throw Error(fmt::format("{} {} of {} is missing or cut short", element.name, item + 1,
                              element.count));
    }
  }
  if (!binary) return mended;
  // Assimp takes a line feed at the start of a binary body for the end of a CRLF, and drops it.
  body = bytes.substr(header.size());
  return body.starts_with('\n') && !header.ends_with("\r\n") ? mended.append("\n").append(body)
                                                             : bytes;
}

}  // namespace gnomon::io::assimp
