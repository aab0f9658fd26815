#include <cstring>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"

#include "assimp/screening.hpp"

namespace gnomon::io::assimp {

// Assimp takes a binary file of the wrong length for text, and text only in lower case.
std::string_view screen_stl(std::string_view bytes, std::string& mended) {
  constexpr std::size_t header = 84;
  constexpr std::size_t facet = 50;
  constexpr std::size_t none = std::string_view::npos;
  if (bytes.size() < header || bytes.substr(0, header + facet).find('\0') == none) {
    if (bytes.rfind("endsolid") != none) return bytes;
    mended = lower_case(std::string(bytes));
    if (mended.rfind("endsolid") != none) return mended;
    throw Error("not an STL file, or cut short: it has no \"endsolid\"");
  }
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[header - sizeof count], sizeof count);
  if (const std::size_t held = (bytes.size() - header) / facet; held < count) {
    throw Error(fmt::format("the file is cut short: it has {} of {} triangles", held, count));
  }
  return bytes.substr(0, header + count * facet);
}

}  // namespace gnomon::io::assimp
