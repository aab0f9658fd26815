#pragma once

#include "import.hpp"

// Assimp meets some files with a crash, a hang or a silently wrong result. These throw an Error for
// such a file if it is at fault. Otherwise they return bytes that Assimp reads rightly, which may
// lie in `mended`.
namespace gnomon::io::assimp {

/// For MTL too.
std::string_view screen_obj(std::string_view text, std::string& mended);
std::string_view screen_ply(std::string_view bytes, std::string& mended);
std::string_view screen_stl(std::string_view bytes, std::string& mended);

/// Checks that nodes form no cycle, and stay within the limits once their instances are expanded.
void screen_collada(std::string_view text, const Import& import);

/// Without its line feed.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace gnomon::io::assimp
