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

/// The bounds of what is lit, without what is so far from a lamp that it catches next to nothing.
/// A model that moves away leaves them gradually, so that the exposure does not jump.
Box surroundings_of(Vec3 lamp, const Drawables& drawables) {
  // Roughly the share of the lamp's light. The cap keeps a bulb from outweighing the room.
  const auto share_of = [&](const Box& box) {
    const Vec3 way = box.center() - lamp;
    const float area = glm::dot(box.half_size(), box.half_size());
    return std::min(area / (glm::dot(way, way) + 1e-30F), 0.1F);
  };
  double total = 0;
  int count = 0;
  float greatest = 0;
  Vec3 middle = lamp;
  drawables.for_each_lit([&](const Box& box) {
    const float share = share_of(box);
    total += share;
    ++count;
    if (share > greatest) middle = box.center();
    greatest = std::max(greatest, share);
  });
  if (greatest == 0) return {};

  const auto slight = static_cast<float>(total / count / 50);
  Box near;
  drawables.for_each_lit([&](const Box& box) {
    const float share = share_of(box);
    if (share >= slight) return near.include(box);
    const float weight = (share / slight) * (share / slight);
    near.include(Box{glm::mix(middle, box.min, weight), glm::mix(middle, box.max, weight)});
  });
  return near;
}

}  // namespace

FrameExposure expose(const RenderSettings& settings, const ActiveLights& lights,
                     const Drawables& drawables, float ambient_lux) {
  if (settings.tone_mapper == ToneMapper::none) return {};
  const float manual = std::exp2(settings.exposure.stops);
  if (settings.exposure.metering == Metering::manual) return {manual, manual};

  // Suns add up, but most lamps light places of their own.
  float from_afar = ambient_lux;
  for (const PlacedLight& sun : lights.suns()) from_afar += luminance_of(sun.strength);
  float lux = from_afar;
  const PlacedLight* strongest = nullptr;  // Of the lamps without a range.
  for (const PlacedLight& lamp : lights.lamps()) {
    lux = std::max(lux, typical_lux(lamp, drawables.lit_bounds()));
    if (std::isfinite(lamp.light->range)) continue;
    if (strongest == nullptr || luminance_of(lamp.strength) > luminance_of(strongest->strength)) {
      strongest = &lamp;
    }
  }
  if (strongest != nullptr) {
    const Box near = surroundings_of(strongest->position, drawables);
    for (const PlacedLight& lamp : lights.lamps()) lux = std::max(lux, typical_lux(lamp, near));
  }
  // Dim light is left dim, since that is how a night is made.
  return {manual, manual * brightest_lux / std::max(lux, brightest_lux)};
}

}  // namespace gnomon::detail
