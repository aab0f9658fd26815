#include "outline.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include <glm/geometric.hpp>

#include "css.hpp"

namespace gnomon::svg {
namespace {

/// Follows path data along its points and control points.
Outline measure_path(std::string_view data) {
  constexpr std::string_view commands = "hvmltsqca";
  constexpr std::array<std::size_t, commands.size()> argument_counts{1, 1, 2, 2, 2, 4, 4, 6, 7};
  Outline outline;
  char command = 'M';
  std::array<float, 7> numbers{};
  std::size_t count = 0;
  glm::dvec2 pen(0);
  for (const char* at = data.begin(); at != data.end();) {
    const auto [end, error] = std::from_chars(at, data.end(), numbers[count]);
    if (error != std::errc() || !std::isfinite(numbers[count])) {
      if (commands.find(static_cast<char>(*at | 32)) != std::string_view::npos) {
        command = *at;
        count = 0;
      }
      at = std::max(end, at + 1);
      continue;
    }
    at = end;
    const auto kind = static_cast<char>(command | 32);
    if (++count < argument_counts[commands.find(kind)]) continue;
    const glm::dvec2 origin = kind == command ? pen : glm::dvec2(0);
    if (kind == 'h') numbers = {numbers[0], static_cast<float>(pen.y - origin.y)};
    if (kind == 'v') numbers = {static_cast<float>(pen.x - origin.x), numbers[0]};
    for (std::size_t i = kind == 'a' ? 5 : 0; i < count; i += 2) {
      const glm::dvec2 point = origin + glm::dvec2(numbers[i], numbers[i + 1]);
      if (kind != 'm') outline.length += glm::distance(pen, point);
      pen = point;
    }
    if (kind == 'm') command = kind == command ? 'l' : 'L';
    ++outline.vertices;
    count = 0;
  }
  return outline;
}

}  // namespace

Outline outline_of(Element element, float whole) {
  const auto length = [&](const char* name) -> double {
    return parse_length(element.get(name), whole).value_or(0);
  };
  if (element.is("path")) return measure_path(element.get("d"));
  if (element.is("polygon") || element.is("polyline")) return measure_path(element.get("points"));
  if (element.is("rect")) return {4, 2 * std::abs(length("width") + length("height"))};
  if (element.is("circle")) return {4, 6.3 * std::abs(length("r"))};
  if (element.is("ellipse")) return {4, 3.2 * std::abs(length("rx") + length("ry"))};
  if (element.is("line")) {
    return {2, std::hypot(length("x2") - length("x1"), length("y2") - length("y1"))};
  }
  return {};
}

}  // namespace gnomon::svg
