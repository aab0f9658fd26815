#include "gnomon/core/color_map.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "gnomon/core/fields.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/core/math.hpp"

namespace gnomon {
namespace {

constexpr std::size_t color_table_steps = 1024;

// Ottosson, "A perceptual color space for image processing", 2020. Oklab is a linear map of the
// cube roots of these cone responses, so a straight line in either is straight in the other.
Mat3 cones_from_rgb() {
  return glm::transpose(Mat3(0.4122214708, 0.5363325363, 0.0514459929,  //
                             0.2119034982, 0.6806995451, 0.1073969566,  //
                             0.0883024619, 0.2817188376, 0.6299787005));
}

Vec4 perceived(Color color) {
  const Vec3 cones = cones_from_rgb() * Vec3(color.r, color.g, color.b);
  return {std::cbrt(cones.x), std::cbrt(cones.y), std::cbrt(cones.z), color.a};
}

ColorMap map_through(std::initializer_list<std::uint32_t> hex_colors) {
  std::vector<Color> stops(hex_colors.size());
  std::ranges::transform(hex_colors, stops.begin(), rgb);
  return ColorMap(stops);
}

}  // namespace

ColorMap::ColorMap(std::span<const Color> stops)
    : stops_(stops.begin(), stops.end()), table_(color_table_steps + 1) {
  detail::require_between("the number of a ColorMap's stops", static_cast<double>(stops.size()), 2,
                          color_table_steps + 1);
  for (const Color stop : stops) detail::require_color("a ColorMap's stop", stop);
  const Mat3 rgb_from_cones = glm::inverse(cones_from_rgb());
  for (std::size_t i = 0; i <= color_table_steps; ++i) {
    const float place = static_cast<float>(i * (stops.size() - 1)) / color_table_steps;
    const std::size_t before = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const Vec4 mixed =
        glm::mix(perceived(stops[before]), perceived(stops[before + 1]), place - before);
    const Vec3 linear = glm::max(rgb_from_cones * Vec3(mixed * mixed * mixed), 0.0F);
    table_[i] = {linear.r, linear.g, linear.b, std::min(mixed.a, 1.0F)};
  }
}

ColorMap ColorMap::viridis() {
  return map_through(
      {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725});
}

ColorMap ColorMap::magma() {
  return map_through(
      {0x000004, 0x1D1147, 0x51127C, 0x832681, 0xB73779, 0xE75263, 0xFC8961, 0xFEC488, 0xFCFDBF});
}

ColorMap ColorMap::plasma() {
  return map_through(
      {0x0D0887, 0x4C02A1, 0x7E03A8, 0xAA2395, 0xCC4778, 0xE66C5C, 0xF89540, 0xFDC527, 0xF0F921});
}

ColorMap ColorMap::cividis() {
  return map_through(
      {0x00224E, 0x1A386F, 0x434E6C, 0x61656F, 0x7D7C78, 0x9B9476, 0xBCAE6C, 0xDEC958, 0xFEE838});
}

ColorMap ColorMap::diverging() {
  return map_through({0x3B4CC0, 0x8DB0FE, 0xDDDDDD, 0xF49A7B, 0xB40426});
}

Color ColorMap::operator()(double fraction) const {
  if (std::isnan(fraction)) return {0.2F, 0.2F, 0.2F};
  return table_[std::lround(std::clamp(fraction, 0.0, 1.0) * color_table_steps)];
}

void describe(Fields& field, ColorMap& map) {
  std::vector<Color> stops(map.stops().begin(), map.stops().end());
  field("stops", stops);
  if (!std::ranges::equal(stops, map.stops())) map = ColorMap(stops);
}

}  // namespace gnomon
