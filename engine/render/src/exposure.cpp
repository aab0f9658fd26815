#include "exposure.hpp"

#include <algorithm>

namespace gnomon::detail {
namespace {

/// A white surface that faces this much light is a little brighter than the screen's white, which
/// the tone mapper rolls off.
constexpr float brightest_lux = 4;

float luminance_of(Vec3 color) { return glm::dot(color, Vec3(0.2126F, 0.7152F, 0.0722F)); }

/// A lamp's illuminance at a typical distance from it.
float typical_lux(const PlacedLight& lamp, const Box& bounds) {
  if (bounds.empty()) return 0;
  const float gap = glm::distance(glm::clamp(lamp.position, bounds.min, bounds.max), lamp.position);
  if (gap >= lamp.light->range) return 0;
  const float in_scene =
      std::max(glm::distance(lamp.position, bounds.center()), glm::length(bounds.half_size()) / 2);
  const float distance = std::clamp(lamp.light->range / 2, gap, std::max(gap, in_scene));
  return distance > 0 ? luminance_of(lamp.strength) / (distance * distance) : 0;
}

}  // namespace

FrameExposure expose(const RenderSettings& settings, const ActiveLights& lights,
                     const Box& scene_bounds, float ambient_lux) {
  if (settings.tone_mapper == ToneMapper::none) return {};
  const float manual = std::exp2(settings.exposure.stops);
  if (settings.exposure.metering == Metering::manual) return {manual, manual};

  // Suns add up, but most lamps light places of their own.
  float from_afar = ambient_lux;
  for (const PlacedLight& sun : lights.suns()) from_afar += luminance_of(sun.strength);
  float lux = from_afar;
  for (const PlacedLight& lamp : lights.lamps())
    lux = std::max(lux, typical_lux(lamp, scene_bounds));
  // Dim light is left dim, since that is how a night is made.
  return {manual, manual * brightest_lux / std::max(lux, brightest_lux)};
}

}  // namespace gnomon::detail
