#pragma once

#include "import.hpp"

// Assimp meets some files with a crash, a hang or a silently wrong result. These throw an Error for
// such a file if it is at fault. Otherwise they return bytes that Assimp reads rightly, which may
// lie in `mended`.
namespace gnomon::io::assimp {

/// What a vertex decodes to, at least. Assimp gives each corner of a face a vertex of its own.
inline constexpr std::uint64_t bytes_per_vertex = 32;

/// These read only a header, and throw if what it announces is past the limits.
void expect_ply(const LazyBytes& file, const Import& import);
void expect_stl(const LazyBytes& file, const Import& import);

/// Adds the names of the materials that it uses to `materials`.
std::string_view screen_obj(std::string_view text, const Import& import, std::string& mended,
                            std::set<std::string>& materials);
/// Takes the names of those that it defines out of `missing`.
std::string_view screen_mtl(std::string_view text, Import& import, std::string& mended,
                            std::set<std::string>& missing);
std::string_view screen_ply(std::string_view bytes, std::string& mended);
std::string_view screen_stl(std::string_view bytes, std::string& mended);

/// These check that nodes form no cycle, and stay within the limits with instances expanded.
void screen_collada(std::string_view text, const Import& import);
void screen_fbx(std::string_view bytes, const Import& import);

/// Without its line feed.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace gnomon::io::assimp
