// STL, as text or binary, with the two conventions for the colours of binary facets.

#include <fmt/format.h>

#include "formats/classic_materials.hpp"
#include "formats/formats.hpp"
#include "formats/text.hpp"
#include "geometry/polygons.hpp"

namespace gnomon::io {
namespace {

constexpr std::size_t stl_header = 84;
constexpr std::size_t stl_facet = 50;

/// The facets' own normals are often wrong, and are not read.
struct StlSolid {
  std::string name;
  Polygons polygons;
};

/// Text has no zeros but as padding at its end. A binary file may start with "solid" too.
bool is_binary_stl(const LazyBytes& file) {
  const std::string_view head = file.part(0, stl_header + stl_facet).read();
  if (head.size() < stl_header) return false;
  const std::uint64_t count = binary_at<std::uint32_t>(head, stl_header - 4);
  if (stl_header + count * stl_facet == file.size()) return true;
  return head.substr(0, stl_header).find('\0') != std::string_view::npos;
}

std::uint64_t count_facets(const LazyBytes& file, Import& import) {
  const std::uint64_t stated = binary_at<std::uint32_t>(file.part(0, stl_header).read(), 80);
  std::uint64_t held = (file.size() - stl_header) / stl_facet;
  if (held < stated) {
    throw Error(fmt::format("the file is cut short: it has {} of {} triangles", held, stated));
  }
  import.expect_bytes(stated * 3 * 32);
  const auto is_padding = [&](std::uint64_t facet) {
    return trimmed(file.part(stl_header + facet * stl_facet, stl_facet).read()).empty();
  };
  const bool is_whole = (file.size() - stl_header) % stl_facet == 0;
  while (held > stated && is_padding(held - 1)) --held;
  if (held == stated) return stated;
  import.warn(fmt::format("its header counts {} triangles, but there is room for {}; {} are read",
                          stated, held, is_whole ? held : stated));
  return is_whole ? held : stated;
}

StlSolid read_binary_stl(const LazyBytes& file, Vertices& vertices, Import& import) {
  const std::uint64_t count = count_facets(file, import);
  import.expect_bytes(count * 3 * 32);
  const std::string_view bytes = file.read();
  // Materialise puts a default colour in the header, red in the low bits, and clears the top bit of
  // a facet with its own. VisCAM and SolidView put blue there, and set that bit.
  const std::size_t mark = bytes.substr(0, stl_header - 7).find("COLOR=");
  const bool materialise = mark != std::string_view::npos;
  const auto byte = [&](std::size_t i) { return binary_at<std::uint8_t>(bytes, mark + 6 + i); };
  vertices.colors = {materialise ? color_from_srgb({byte(0), byte(1), byte(2)}, 255)
                                 : MaterialData().color};
  StlSolid solid;
  Polygons& polygons = solid.polygons;
  polygons.sizes.assign(count, 3);
  vertices.positions.reserve(3 * count);
  for (std::size_t at = stl_header; at < stl_header + count * stl_facet; at += stl_facet) {
    const unsigned bits = binary_at<std::uint16_t>(bytes, at + 48);
    const bool has_own = (bits >> 15U == 0) == materialise;
    if (has_own) {
      const DVec3 low_first(bits & 31U, bits >> 5U & 31U, bits >> 10U & 31U);
      vertices.colors.push_back(color_from_srgb(
          materialise ? low_first : DVec3(low_first.z, low_first.y, low_first.x), 31));
    }
    for (std::size_t corner = 1; corner <= 3; ++corner) {
      polygons.positions.push_back(vertices.positions.size());
      const auto [x, y, z] = binary_at<std::array<float, 3>>(bytes, at + 12 * corner);
      vertices.positions.emplace_back(x, y, z);
      if (has_own || materialise)
        polygons.set_last(polygons.colors, has_own ? vertices.colors.size() - 1 : 0);
    }
  }
  return solid;
}

bool is_stl_word(std::string_view word, std::string_view lower) {
  return std::ranges::equal(word, lower, [](char a, char b) { return (a | ' ') == b; });
}

std::vector<StlSolid> read_text_stl(std::string_view text, Vertices& vertices, Import& import) {
  std::vector<StlSolid> solids;
  bool in_solid = false;
  std::uint32_t corners = 0;
  for (std::uint64_t line = 1; !text.empty(); ++line) {
    const auto fail = [&](std::string_view cause) {
      throw Error(fmt::format("line {}: {}", line, cause));
    };
    if (line % 65536 == 0) import.report(0);
    for (std::string_view rest = trimmed(take_line(text)); !rest.empty();) {
      const std::string_view word = take_word(rest);
      if (!in_solid) {
        if (!is_stl_word(word, "solid")) {
          if (solids.empty()) throw Error("not an STL file: it does not start with \"solid\"");
          if (is_stl_word(word, "facet")) fail("the facet is in no solid");
          continue;
        }
        import.expect_parts(solids.size());
        // A whole file may be one line.
        const std::size_t end = lower_case(std::string(rest.substr(0, 1000))).find("facet normal");
        solids.push_back({std::string(trimmed(rest.substr(0, end)))});
        rest.remove_prefix(std::min(end, rest.size()));
        in_solid = true;
      } else if (is_stl_word(word, "vertex")) {
        DVec3 position(0);
        for (int axis = 0; axis < 3; ++axis) {
          const std::string_view digits = take_word(rest);
          const std::optional<double> number = number_in(digits);
          if (!number)
            fail(digits.empty() ? "the vertex is cut short"
                                : fmt::format("\"{:.40}\" is not a number", digits));
          position[axis] = *number;
        }
        solids.back().polygons.positions.push_back(vertices.positions.size());
        vertices.positions.push_back(position);
        ++corners;
      } else if (corners > 0 || is_stl_word(word, "endsolid")) {
        if (corners == 1 || corners == 2) fail("the facet has fewer than three vertices");
        if (corners > 0) solids.back().polygons.sizes.push_back(std::exchange(corners, 0));
        import.expect_bytes(vertices.positions.size() * 32);
        in_solid = !is_stl_word(word, "endsolid");
      }
    }
  }
  if (in_solid || solids.empty())
    throw Error("not an STL file, or cut short: it has no \"endsolid\"");
  return solids;
}

}  // namespace

void plan_stl(const LazyBytes& file, Import& import) {
  const auto vertices = std::make_shared<Vertices>();
  std::vector<StlSolid> solids;
  if (is_binary_stl(file)) {
    solids.push_back(read_binary_stl(file, *vertices, import));
  } else {
    solids = read_text_stl(detail::utf8_text(file).read(), *vertices, import);
  }
  if (vertices->positions.empty()) import.warn("it has no triangles");
  const DVec3 origin = origin_among(vertices->positions);
  const std::uint32_t root =
      add_root(metres_from_options(UpAxis::z, import.options()), origin, import);
  ClassicMaterials materials(import);
  for (auto& [name, polygons] : solids) {
    const std::uint32_t part = import.add_part(root, name);
    if (polygons.positions.empty()) continue;
    const std::uint32_t material = materials.plain(!polygons.colors.empty()).index;
    const Surface surface{
        add_polygons(vertices, std::move(polygons), {name, origin, true, true}, import), material};
    import.add_surfaces(part, {&surface, 1});
  }
}

}  // namespace gnomon::io
