#include "lights/panorama_sun.hpp"

#include <algorithm>
#include <numbers>

#include "lights/environment_prefilter.hpp"

namespace gnomon::detail {
namespace {

constexpr Angle widest_sun = degrees(4);  // From its middle, with the glare around it.

/// Calls `visit(texel, direction, solid_angle)` for the texels of the rows near `middle_row`.
template <class Visit>
void for_each_texel(BasicImage<Vec4>& image, int middle_row, Angle reach, const Visit& visit) {
  const float half_turn = std::numbers::pi_v<float>;
  const Vec2 step = Vec2(2, 1) * half_turn / Vec2(image.size.width, image.size.height);
  const int rows = static_cast<int>(reach.radians() / step.y) + 1;
  for (int y = std::max(middle_row - rows, 0);
       y < std::min(middle_row + rows + 1, image.size.height); ++y) {
    const float level = std::sin((y + 0.5F) * step.y);
    const float up = std::cos((y + 0.5F) * step.y);
    for (int x = 0; x < image.size.width; ++x) {
      const float azimuth = (x + 0.5F) * step.x - half_turn;
      visit(image.at(x, y), Vec3(level * std::sin(azimuth), up, -level * std::cos(azimuth)),
            step.x * step.y * level);
    }
  }
}

}  // namespace

Vec2 panorama_place(Vec3 direction) {
  return Vec2(std::atan2(direction.x, -direction.z) / 2,
              std::acos(std::clamp(direction.y, -1.0F, 1.0F))) /
             std::numbers::pi_v<float> +
         Vec2(0.5F, 0);
}

std::optional<PanoramaSun> find_sun(const HdrImage& panorama) {
  BasicImage<Vec4> image = sane_copy(panorama);
  const auto peak = std::ranges::max_element(image.pixels, {}, luminance_of);
  const auto row = static_cast<int>((peak - image.pixels.begin()) / image.size.width);
  Vec3 to_peak(0);
  double all = 0;
  for_each_texel(image, row, degrees(180), [&](const Vec4& texel, Vec3 way, float solid_angle) {
    all += luminance_of(texel) * solid_angle;
    if (&texel == &*peak) to_peak = way;
  });

  const float inner = std::cos(widest_sun.radians());
  const float outer = std::cos(2 * widest_sun.radians());
  Vec4 ring(0, 0, 0, 1e-20F);
  for_each_texel(image, row, 2 * widest_sun, [&](const Vec4& texel, Vec3 way, float solid_angle) {
    const float cosine = glm::dot(way, to_peak);
    if (cosine < inner && cosine >= outer) ring += Vec4(Vec3(texel), 1) * solid_angle;
  });
  const Vec3 around = Vec3(ring) / ring.w;
  if (ring.w < 1e-10F || luminance_of(*peak) < 20 * luminance_of(around)) return {};

  Vec3 lux(0);
  DVec3 mean_way(0);
  for_each_texel(image, row, widest_sun, [&](Vec4& texel, Vec3 way, float solid_angle) {
    if (glm::dot(way, to_peak) < inner) return;
    const Vec3 excess = glm::max(Vec3(texel) - around, 0.0F);
    texel = Vec4(glm::min(Vec3(texel), around), 1);
    lux += excess * solid_angle;
    mean_way += DVec3(way) * double{luminance_of(excess) * solid_angle};
  });
  const float strength = luminance_of(lux);
  if (!(strength > 0.1 * all)) return {};

  auto rest = std::make_shared<HdrImage>(image.size);
  std::ranges::transform(image.pixels, rest->pixels.begin(), [](Vec4 texel) {
    return Color{texel.r, texel.g, texel.b};
  });
  // The directions over a disc have a mean that is short by a quarter of its radius squared.
  const double radius = 2 * std::sqrt(std::max(1 - glm::length(mean_way) / strength, 0.0));
  return PanoramaSun{{.type = LightType::directional,
                      .color = {lux.r / strength, lux.g / strength, lux.b / strength},
                      .intensity = strength,
                      .casts_shadows = true,
                      .angular_radius = radians(std::max(static_cast<float>(radius), 0.005F))},
                     -glm::normalize(mean_way),
                     std::move(rest)};
}

}  // namespace gnomon::detail
