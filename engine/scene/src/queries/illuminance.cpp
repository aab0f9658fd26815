#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "gnomon/core/internal/channels.hpp"
#include "gnomon/scene/internal/lamp_falloff.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/queries.hpp"

#include "spatial_index.hpp"

namespace gnomon {
namespace {

/// Metres by which a shadow ray starts off its point, so that a surface does not shade itself.
constexpr double clearance = 1e-4;

double lux_per_candela(const Light& lamp, DVec3 axis, DVec3 offset) {
  const double distance = std::max(glm::length(offset), clearance);
  double in_cone = 1;
  if (lamp.type == LightType::spot) {
    const double outer = std::cos(lamp.outer_cone.radians());
    const double width = std::max(std::cos(lamp.inner_cone.radians()) - outer, 1e-5);
    in_cone = (glm::dot(offset, axis) / distance - outer) / width;
  }
  return detail::lamp_falloff<double>(distance * distance, lamp.range, in_cone);
}

}  // namespace

double illuminance(const Scene& scene, Node light, DVec3 point, const NodeFilter& accept) {
  const auto& source = light.get<Light>();
  if (!source.active) return 0;
  double lux = double{source.intensity} * detail::luminance_of(detail::channels_of(source.color));
  if (source.type == LightType::headlight) return lux;

  const WorldTransform world = light.world();
  const DVec3 axis = world.rotation() * Vec3(0, 0, 1);
  Ray to_light{point, -axis};
  RayOptions casters{accept};
  if (source.type != LightType::directional) {
    lux *= lux_per_candela(source, axis, point - world.position);
    to_light.direction = world.position - point;
    casters.max_distance = glm::length(to_light.direction) - clearance;
  }
  if (lux == 0 || !source.casts_shadows || casters.max_distance <= 0) return lux;
  to_light.origin = to_light.at(clearance);
  return detail::hits_caster(scene, to_light, casters) ? 0 : lux;
}

}  // namespace gnomon
