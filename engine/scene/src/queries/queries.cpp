#include "gnomon/scene/queries.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "gnomon/core/internal/require.hpp"

#include "spatial_index.hpp"

namespace gnomon {
namespace {

using detail::Probe;
using detail::probe_along;
using detail::require_finite_point;
using detail::Solid;
using detail::SpatialIndex;
using detail::Triangle;

std::optional<RayHit> nearest_hit(const Solid& solid, const Probe& probe, const Ray& ray,
                                  const RayOptions& options) {
  std::optional<RayHit> hit;
  Bounds reach = probe.reach;
  solid.search(reach, [&](std::size_t index, const Triangle& corners) {
    const std::optional<double> distance = detail::crossing_of_z(corners);
    if (!distance || *distance < 0 || *distance > reach.max.z) return;
    const DVec3 front = detail::front_of(corners);
    if (!options.back_faces && solid.hides(front)) return;
    const DVec3 normal =
        glm::normalize(front.z > 0 ? -front : front) * probe.probe_from_world.axes();
    hit = RayHit{solid.node, solid.instance, index, *distance, ray.at(*distance), normal};
    reach.max.z = *distance;
  });
  return hit;
}

/// Whether the probe's origin sees the back of the surface both ways along Z.
bool surrounds_origin(const Solid& solid) {
  constexpr double far_away = std::numeric_limits<double>::infinity();
  Bounds line{{0, 0, -far_away}, {0, 0, far_away}};
  std::array<bool, 2> from_inside{};
  solid.search(line, [&](std::size_t /*index*/, const Triangle& corners) {
    const std::optional<double> z = detail::crossing_of_z(corners);
    if (!z || *z < line.min.z || *z > line.max.z) return;
    const bool ahead = *z >= 0;
    (ahead ? line.max.z : line.min.z) = *z;
    from_inside[ahead ? 1 : 0] = ((detail::front_of(corners).z > 0) == ahead) != solid.mirrored();
  });
  return from_inside[0] && from_inside[1];
}

Probe probe_around(DVec3 center, DVec3 half_size) {
  return {{glm::dmat3(1), -center}, {-half_size, half_size}};
}

Probe probe_around(const Sphere& sphere) {
  require_finite_point("a sphere's centre", sphere.center);
  detail::require_at_least("a sphere's radius", sphere.radius, 0);
  return probe_around(sphere.center, DVec3(sphere.radius));
}

std::vector<Overlap> overlaps_of(const Scene& scene, const Probe& probe,
                                 const OverlapOptions& options,
                                 const std::function<bool(const Triangle&)>& touches) {
  std::vector<Overlap> found;
  SpatialIndex::of(scene).search(probe, options, [&](const Solid& solid) {
    bool touched = false;
    Bounds reach = probe.reach;
    solid.search(reach, [&](std::size_t /*index*/, const Triangle& corners) {
      touched = touched || touches(corners);
      if (touched) reach = {};  // Ends the search.
    });
    if (touched || surrounds_origin(solid)) found.push_back({solid.node, solid.instance});
  });
  return found;
}

}  // namespace

std::optional<RayHit> ray_cast(const Scene& scene, const Ray& ray, const RayOptions& options) {
  Probe probe = probe_along(ray, options.max_distance);
  std::optional<RayHit> nearest;
  SpatialIndex::of(scene).search(
      probe, {options.accept, options.include_invisible}, [&](const Solid& solid) {
        if (const std::optional<RayHit> hit = nearest_hit(solid, probe, ray, options)) {
          nearest = hit;
          probe.reach.max.z = hit->distance;
        }
      });
  return nearest;
}

bool detail::hits_caster(const Scene& scene, const Ray& ray, const RayOptions& options) {
  Probe probe = probe_along(ray, options.max_distance);
  bool hit = false;
  SpatialIndex::of(scene).search(probe, {options.accept}, [&](const Solid& solid) {
    const Material& material = solid.model->material;
    const bool casts =
        solid.model->casts_shadows && !(material && material->alpha_mode == AlphaMode::additive);
    hit = hit || (casts && nearest_hit(solid, probe, ray, options));
    if (hit) probe.reach = {};  // Ends the search.
  });
  return hit;
}

std::vector<RayHit> ray_cast_all(const Scene& scene, const Ray& ray, const RayOptions& options) {
  const Probe probe = probe_along(ray, options.max_distance);
  std::vector<RayHit> hits;
  SpatialIndex::of(scene).search(
      probe, {options.accept, options.include_invisible}, [&](const Solid& solid) {
        if (const std::optional<RayHit> hit = nearest_hit(solid, probe, ray, options)) {
          hits.push_back(*hit);
        }
      });
  std::ranges::sort(hits, {}, &RayHit::distance);
  return hits;
}

std::vector<Overlap> overlaps(const Scene& scene, const Sphere& sphere,
                              const OverlapOptions& options) {
  return overlaps_of(scene, probe_around(sphere), options, [&](const Triangle& corners) {
    return glm::length(detail::nearest_point(corners)) <= sphere.radius;
  });
}

std::vector<Overlap> overlaps(const Scene& scene, const Bounds& box,
                              const OverlapOptions& options) {
  if (box.empty()) return {};
  const DVec3 half_size = box.size() / 2.0;
  for (int i = 0; i < 3; ++i) detail::require_at_least("a box's side", 2 * half_size[i], 0);
  return overlaps_of(
      scene, probe_around(box.center(), half_size), options,
      [&](const Triangle& corners) { return detail::touches_box(corners, half_size); });
}

std::optional<RayHit> nearest_surface(const Scene& scene, const Sphere& sphere,
                                      const OverlapOptions& options) {
  Probe probe = probe_around(sphere);
  std::optional<RayHit> nearest;
  SpatialIndex::of(scene).search(probe, options, [&](const Solid& solid) {
    solid.search(probe.reach, [&](std::size_t index, const Triangle& corners) {
      const DVec3 point = detail::nearest_point(corners);
      const double distance = glm::length(point);
      const DVec3 away = distance > 0 ? -point : detail::front_of(corners);
      if (distance > probe.reach.max.x || away == DVec3(0)) return;
      nearest = RayHit{solid.node, solid.instance,        index,
                       distance,   sphere.center + point, glm::normalize(away)};
      probe.reach = {DVec3(-distance), DVec3(distance)};
    });
  });
  return nearest;
}

}  // namespace gnomon
