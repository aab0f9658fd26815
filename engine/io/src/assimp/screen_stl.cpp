#include <cstring>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"

#include "assimp/screening.hpp"

namespace gnomon::io::assimp {
namespace {

constexpr std::size_t stl_header = 84;
constexpr std::size_t stl_facet = 50;

std::uint64_t count_facets(const LazyBytes& file) {
  std::uint32_t count = 0;
  std::memcpy(&count, file.part(stl_header - sizeof count, sizeof count).read().data(),
              sizeof count);
  if (const std::size_t held = (file.size() - stl_header) / stl_facet; held < count) {
    throw Error(fmt::format("the file is cut short: it has {} of {} triangles", held, count));
  }
  return count;
}

bool is_binary_stl(const LazyBytes& file) {
  const std::string_view head = file.part(0, stl_header + stl_facet).read();
  return head.size() >= stl_header && head.find('\0') != std::string_view::npos;
}

}  // namespace

void expect_stl(const LazyBytes& file, const Import& import) {
  if (is_binary_stl(file)) import.expect_bytes(count_facets(file) * 3 * bytes_per_vertex);
}

// Assimp takes a binary file of the wrong length for text, and text only in lower case.
std::string_view screen_stl(std::string_view bytes, std::string& mended) {
  if (const LazyBytes file(bytes); is_binary_stl(file)) {
    return bytes.substr(0, stl_header + count_facets(file) * stl_facet);
  }
  if (bytes.rfind("endsolid") != std::string_view::npos) return bytes;
  mended = lower_case(std::string(bytes));
  if (mended.rfind("endsolid") != std::string::npos) return mended;
  throw Error("not an STL file, or cut short: it has no \"endsolid\"");
}

}  // namespace gnomon::io::assimp
