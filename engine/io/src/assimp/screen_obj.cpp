#include <algorithm>

#include "assimp/screening.hpp"

namespace gnomon::io::assimp {
namespace {

/// Without its end, of whatever kind.
std::string_view take_any_line(std::string_view& text) {
  const auto* end = std::find_if(text.begin(), text.end(),
                                 [](char letter) { return letter == '\n' || letter == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

std::uint64_t count_corners(std::string_view face) {
  std::uint64_t count = 0;
  for (std::size_t i = 1; i < face.size(); ++i)
    count += face[i - 1] <= ' ' && face[i] > ' ' ? 1 : 0;
  return count;
}

}  // namespace

// Assimp passes over a line that is indented, and a vertex with a number such as ".5".
std::string_view screen_obj(std::string_view text, const Import& import, std::string& mended) {
  std::size_t copied = 0;
  const auto replace = [&](const char* at, std::size_t length, std::string_view with) {
    const std::size_t offset = at - text.data();
    mended.append(text.substr(copied, offset - copied)).append(with);
    copied = offset + length;
  };
  std::uint64_t objects = 0;
  std::uint64_t corners = 0;
  for (std::string_view rest = text, line; !rest.empty();) {
    const bool continued = line.ends_with('\\');
    line = take_any_line(rest);
    const auto* first = std::ranges::find_if(line, [](char c) { return c != ' ' && c != '\t'; });
    if (first == line.end()) continue;
    const std::size_t indent = first - line.begin();
    if (indent > 0 && !continued) replace(line.data(), indent, "");
    if (*first == 'o' || *first == 'g') import.expect_parts(++objects);
    if (*first == 'f' || *first == 'l' || *first == 'p') {
      import.expect_bytes((corners += count_corners(line.substr(indent))) * bytes_per_vertex);
    }
    for (std::size_t i = indent + 1; *first == 'v' && i < line.size(); ++i) {
      if (line[i] == '.' && line[i - 1] < '0') replace(&line[i], 0, "0");
    }
  }
  return copied == 0 ? text : mended.append(text.substr(copied));
}

}  // namespace gnomon::io::assimp
