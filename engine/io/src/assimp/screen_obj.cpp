#include "assimp/screening.hpp"

namespace gnomon::io::assimp {

// Assimp passes over a line that is indented, and a vertex with a number such as ".5".
std::string_view screen_obj(std::string_view text, std::string& mended) {
  std::size_t copied = 0;
  const auto replace = [&](const char* at, std::size_t length, std::string_view with) {
    const std::size_t offset = at - text.data();
    mended.append(text.substr(copied, offset - copied)).append(with);
    copied = offset + length;
  };
  for (std::string_view rest = text, line; !rest.empty();) {
    const bool continued = line.ends_with('\\') || line.ends_with("\\\r");
    line = take_line(rest);
    const std::size_t indent = line.find_first_not_of(" \t");
    if (indent == std::string_view::npos) continue;
    if (indent > 0 && !continued) replace(line.data(), indent, "");
    for (std::size_t i = indent + 1; line[indent] == 'v' && i < line.size(); ++i) {
      if (line[i] == '.' && line[i - 1] < '0') replace(&line[i], 0, "0");
    }
  }
  return copied == 0 ? text : mended.append(text.substr(copied));
}

}  // namespace gnomon::io::assimp
