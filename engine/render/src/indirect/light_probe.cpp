#include "indirect/light_probe.hpp"

namespace gnomon::detail {
namespace {
namespace glsl {

using glm::abs, glm::clamp, glm::dot, glm::fract, glm::max, glm::min, glm::mix, glm::smoothstep;
using glm::mat3, glm::uvec2, glm::vec2, glm::vec3, glm::vec4, glm::ivec4;
#define GLSL_OUT(type) type&  // NOLINT(bugprone-macro-parentheses)
#include "shared/probe_weights.glsl"
#undef GLSL_OUT

}  // namespace glsl
}  // namespace

float ProbeShape::weight_at(Vec3 point, Vec3 point_normal, Vec3 to_viewer) const {
  if (glm::dot(normal(), point_normal) <= 0) return 0;  // Most of a site's probes end here.
  const Vec3 offset = (point - position) / size;
  const float fit = glsl::surface_fit(normal(), {depth, bend}, offset, point_normal);
  if (fit <= stranger_weight) return 0;
  Vec4 weights;
  const int quad = glsl::quad_towards(
      (offset + glsl::step_into_open(point_normal, to_viewer)) * axes - Vec3(0, 0, probe_lift),
      weights);
  return fit * glsl::sight_through(sight[quad], weights);
}

std::size_t LightProbe::bytes() const {
  const auto links = [](const std::optional<LightTransfer>& transfer) {
    return transfer ? transfer->links.size() * sizeof(LightTransfer::Link) : 0;
  };
  return sizeof(LightProbe) + samples.size() * sizeof(Sample) + links(coarse) + links(fine);
}

Mat3 probe_axes_for(Vec3 normal) {
  return glsl::axes_around(glm::normalize(glm::round(normal * 127.0F)));
}

int bin_towards(Vec3 local) {
  const glm::ivec2 bin = (glsl::hemisphere_place(local) + 1.0F) * (0.4999F * radiance_side);
  return bin.y * radiance_side + bin.x;
}

}  // namespace gnomon::detail
