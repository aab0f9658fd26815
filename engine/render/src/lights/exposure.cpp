#include "lights/exposure.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/geometric.hpp>

#include "gnomon/core/internal/channels.hpp"
#include "gnomon/scene/internal/lamp_falloff.hpp"

#include "work_counts.hpp"

namespace gnomon::detail {
namespace {

/// A white surface that faces this much light is a little brighter than the screen's white, which
/// the tone mapper rolls off.
constexpr float brightest_lux = 4;

/// In lux, with a spot light's rim at a fixed share of its cone.
float lux_from(const PlacedLight& lamp, Vec3 point) {
  const Vec3 way = point - lamp.position;
  const float squared = glm::dot(way, way) + 1e-20F;
  float in_cone = 1;
  if (lamp.light->type == LightType::spot) {
    const float outer = std::cos(lamp.light->outer_cone.radians());
    const float cosine = glm::dot(way, lamp.direction) / std::sqrt(squared);
    in_cone = (cosine - outer) / std::max((1 - outer) / 4, 1e-5F);
  }
  return luminance_of(lamp.strength) * lamp_falloff(squared, lamp.light->range, in_cone);
}

/// Judges lamps by what they light in one view.
class LampMeter {
 public:
  LampMeter(const Drawables& drawables, const CameraView& view, float lux_from_afar);

  /// How much of the picture a lamp's pool of light may span, from 0 to 1.
  float prominence(const PlacedLight& lamp) const;
  /// Whether the lamp's reading could be above `lux`. It looks at no geometry.
  bool may_exceed(const PlacedLight& lamp, float lux) const;
  /// The greater of `lux` and the lamp's reading. A lamp far less prominent than the greatest, or
  /// one that leaves much of a sunlit view to the sun, counts less and in the end not at all.
  float raise(float lux, const PlacedLight& lamp, float greatest_prominence) const;

 private:
  /// Where a ray of the view leaves the lit bounds: for the most part on the ground or a wall.
  /// Unlike the true surfaces, these points never jump.
  struct Sample {
    Vec3 position;
    float weight;  // Falls to 0 where the ray passes the scene by.
  };
  static constexpr int columns = 8;
  static constexpr int rows = 6;

  Sample sample_at(Vec2 ndc) const;
  /// Metres; negative inside.
  float distance_from_view(Vec3 point) const;
  /// 1 for a volume that reaches well into the view, falling to 0 for one that does not touch it.
  float presence(const BoundingSphere& volume) const;
  /// A lamp is read at half its range, or nearer in a scene that is smaller than that.
  float farthest_reading(const PlacedLight& lamp) const;
  /// The least of `limit` and how far the lamp is from anything that takes light.
  float clearance(Vec3 lamp, float limit) const;
  /// The least of `limit` and how far the lamp is from most of some surface that is large in view.
  float typical_distance(Vec3 lamp, float limit) const;
  /// The share of the view in which the lamp rivals the light from afar.
  float dominance(const PlacedLight& lamp) const;

  const Drawables& drawables_;
  const CameraView& view_;
  const Aabb& bounds_;
  float lux_from_afar_;
  std::array<Sample, std::size_t{columns} * rows> samples_;
  float view_radius_ = 0;      // From the picture's middle to its corner, at its mean depth.
  float nearest_reading_ = 0;  // Of a lamp without a range.
};

LampMeter::LampMeter(const Drawables& drawables, const CameraView& view, float lux_from_afar)
    : drawables_(drawables),
      view_(view),
      bounds_(drawables.lit_bounds()),
      lux_from_afar_(lux_from_afar) {
  float log_spread = 0;
  float weights = 1e-20F;
  for (int i = 0; i < columns * rows; ++i) {
    const glm::ivec2 cell(i % columns, i / columns);
    const Sample& sample = samples_[i] =
        sample_at((2.0F * Vec2(cell) + 1.0F) / Vec2(columns, rows) - 1.0F);
    const float depth = std::max(view.depth_of(sample.position), view.near_plane);
    log_spread += sample.weight * std::log(view.spread_at(depth));
    weights += sample.weight;
  }
  // Metres. It keeps a torch from darkening the picture as the camera nears its wall.
  constexpr float least_radius = 4;
  view_radius_ = std::max(glm::length(view.half_extent) * std::exp(log_spread / weights),
                          std::min(least_radius, glm::length(bounds_.half_size())));
  nearest_reading_ = std::min(view_radius_ / 3, glm::length(bounds_.half_size()) / 2);
}

LampMeter::Sample LampMeter::sample_at(Vec2 ndc) const {
  const Vec3 sideways =
      view_.right * (ndc.x * view_.half_extent.x) + view_.up * (ndc.y * view_.half_extent.y);
  const Vec3 start = view_.perspective ? view_.eye : view_.eye + sideways;
  const Vec3 way = view_.perspective ? glm::normalize(view_.forward + sideways) : view_.forward;
  const float size = glm::length(bounds_.half_size());
  float length = glm::distance(start, bounds_.center()) + size;
  for (int axis = 0; axis < 3; ++axis) {
    const float exit =
        ((way[axis] > 0 ? bounds_.max : bounds_.min)[axis] - start[axis]) / way[axis];
    if (exit > 0) length = std::min(length, exit);
  }
  const Vec3 end = start + way * length;
  const float miss = 20 * bounds_.distance_to(end) / (std::min(length, size) + 1e-20F);
  return {glm::clamp(end, bounds_.min, bounds_.max), 1 / (1 + std::min(miss * miss, 1e6F))};
}

float LampMeter::distance_from_view(Vec3 point) const {
  float outside = std::numeric_limits<float>::lowest();
  for (const Vec4& plane : view_.planes)
    outside = std::max(outside, -glm::dot(plane, Vec4(point, 1)));
  return outside;
}

float LampMeter::presence(const BoundingSphere& volume) const {
  return 1 - glm::smoothstep(0.25F, 1.0F, distance_from_view(volume.center) / volume.radius);
}

float LampMeter::prominence(const PlacedLight& lamp) const {
  const float pool =
      std::min(lamp.light->range, std::sqrt(luminance_of(lamp.strength) / brightest_lux));
  if (!(pool > 0)) return 0;
  const float view_radius =
      glm::length(view_.half_extent) * view_.spread_at(glm::distance(lamp.position, view_.eye));
  return pool / std::max(pool, view_radius) * presence(lamp.volume_within(pool));
}

float LampMeter::farthest_reading(const PlacedLight& lamp) const {
  return std::min(lamp.light->range / 2, std::max(glm::distance(lamp.position, bounds_.center()),
                                                  glm::length(bounds_.half_size()) / 2));
}

float LampMeter::clearance(Vec3 lamp, float limit) const {
  drawables_.search_lit([&](const Aabb& group) { return group.distance_to(lamp) < limit; },
                        [&](const Aabb& box) {
                          ++work_counts().boxes_metered;
                          limit = std::min(limit, box.distance_to(lamp));
                        });
  return limit;
}

// A surface is judged over half its size, but no more than the view shows. The smaller it is in
// the view, the farther it counts, so that a bulb or a crate does not stand for the room. None
// counts as nearer than a third of the view's radius.
float LampMeter::typical_distance(Vec3 lamp, float limit) const {
  const auto at_least = [&](const Aabb& box) {
    const float size = glm::length(box.half_size()) + 1e-20F;
    return std::max(box.distance_to(lamp), view_radius_ * (view_radius_ / (4 * size)));
  };
  drawables_.search_lit([&](const Aabb& group) { return at_least(group) < limit; },
                        [&](const Aabb& box) {
                          ++work_counts().boxes_metered;
                          const float span =
                              std::min(glm::length(box.half_size()), view_radius_) / 2;
                          limit = std::min(limit, std::max(at_least(box), span));
                        });
  return limit;
}

float LampMeter::dominance(const PlacedLight& lamp) const {
  float votes = 0;
  float weights = 1e-20F;
  for (const Sample& sample : samples_) {
    votes += sample.weight *
             glm::smoothstep(0.5F, 2.0F, lux_from(lamp, sample.position) / lux_from_afar_);
    weights += sample.weight;
  }
  return votes / weights;
}

bool LampMeter::may_exceed(const PlacedLight& lamp, float lux) const {
  const auto exceeds_at = [&](float distance) {
    return luminance_of(lamp.strength) > lux * distance * distance;
  };
  // The first test is the quicker, and most lamps fail it.
  return exceeds_at(std::min(lamp.reach / 2, nearest_reading_)) &&
         exceeds_at(std::min(farthest_reading(lamp), view_radius_ / 3));
}

float LampMeter::raise(float lux, const PlacedLight& lamp, float greatest_prominence) const {
  const float share = prominence(lamp) / std::max(greatest_prominence, 1e-20F);
  float weight = glm::smoothstep(0.05F, 0.25F, share);
  const float sunlit = glm::smoothstep(0.1F, 1.0F, lux_from_afar_);
  if (sunlit > 0 && weight > 0) {
    weight *= glm::mix(1.0F, glm::smoothstep(0.6F, 0.95F, dominance(lamp)), sunlit);
  }
  if (!(weight > 0)) return lux;

  const float candela = luminance_of(lamp.strength);
  const float range = lamp.light->range;
  const float useless_from = std::sqrt(candela / lux);  // No reading from farther raises `lux`.
  const float gap = clearance(lamp.position, std::min(range, useless_from));
  const float distance =
      std::max({typical_distance(lamp.position, std::min(farthest_reading(lamp), useless_from)),
                gap, distance_from_view(lamp.position), 1e-10F});
  weight *= 1 - glm::smoothstep(0.75F, 1.0F, gap / range);
  weight *= presence(lamp.volume_within(std::min(range, 4 * distance)));
  const float base = std::max(lux_from_afar_, brightest_lux);
  const float reading = std::min(candela / (distance * distance), 1e30F);
  return std::max(lux, base * std::pow(reading / base, weight));
}

}  // namespace

FrameExposure expose(const RenderSettings& settings, const ActiveLights& lights,
                     const Drawables& drawables, const CameraView& view, float ambient_lux) {
  if (settings.tone_mapper == ToneMapper::none) return {};
  const float manual = std::exp2(settings.exposure.stops);
  if (settings.exposure.metering == Metering::manual) return {manual, manual};

  // Suns add up, but most lamps light places of their own.
  float from_afar = ambient_lux;
  for (const PlacedLight& sun : lights.suns()) from_afar += luminance_of(sun.strength);
  // Dim light is left dim, since that is how a night is made.
  float lux = std::max(from_afar, brightest_lux);
  if (!lights.lamps().empty() && !drawables.lit_bounds().empty()) {
    const LampMeter meter(drawables, view, from_afar);
    std::optional<float> greatest;
    for (const PlacedLight& lamp : lights.lamps()) {
      if (!meter.may_exceed(lamp, lux)) continue;
      if (!greatest) {
        greatest = 0;
        for (const PlacedLight& other : lights.lamps())
          greatest = std::max(*greatest, meter.prominence(other));
      }
      lux = meter.raise(lux, lamp, *greatest);
    }
  }
  return {manual, manual * brightest_lux / lux};
}

FrameExposure allow_for_bounce(const RenderSettings& settings, FrameExposure exposure,
                               Vec2 mean_lux) {
  if (settings.tone_mapper == ToneMapper::none || settings.exposure.metering != Metering::lights)
    return exposure;
  const Vec2 exposed = mean_lux * (exposure.total / exposure.manual);
  // Bounced light is even, so where it is a large share, less light makes all look white.
  const float share = 1 - exposed.x / (exposed.y + 1e-20F);
  const float excess = std::max(exposed.y / (brightest_lux / 2), 1.0F);
  exposure.total /= std::pow(excess, glm::smoothstep(0.1F, 0.5F, share));
  return exposure;
}

}  // namespace gnomon::detail
