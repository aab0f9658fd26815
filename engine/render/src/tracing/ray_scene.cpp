#include "tracing/ray_scene.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

#include "gnomon/core/internal/worker_pool.hpp"

#include "hash.hpp"
#include "scene/drawable.hpp"

namespace gnomon::detail {
namespace {

thread_local std::size_t ray_count = 0;

constexpr auto any_instance = [](std::uint32_t /*index*/) { return true; };
constexpr auto stop_at_first = [](const InstanceHit& /*hit*/) { return true; };

/// A scale of 0 along one axis makes a flat thing, which has no inverse. This gives it some depth.
Mat3 invertible(Mat3 axes) {
  for (int i = 0; i < 3; ++i) {
    const Vec3 across = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    if (axes[i] == Vec3(0) && across != Vec3(0))
      axes[i] = across * (1e-5F / std::sqrt(glm::length(across)));
  }
  return axes;
}

}  // namespace

RayScene::RayScene(std::shared_ptr<const TracedGeometry> geometry)
    : geometry_(std::move(geometry)) {
  std::vector<TracedMesh*> meshes;
  for (const TracedInstance& each : geometry_->instances) meshes.push_back(each.mesh.get());
  std::sort(meshes.begin(), meshes.end(), std::less());
  meshes.erase(std::unique(meshes.begin(), meshes.end()), meshes.end());
  WorkerPool::shared().parallel_for(static_cast<int>(meshes.size()),
                                    [&](int i) { meshes[i]->build(); });

  std::vector<Aabb> boxes;
  for (const TracedInstance& each : geometry_->instances) {
    const glm::dmat3 axes = invertible(each.axes);
    const auto volume = static_cast<float>(std::abs(glm::determinant(axes)));
    const Aabb box = each.bounds();
    const bool is_sound = volume > 1e-30F && volume < 1e30F && is_drawable(box);
    const float rounding = 5e-7F * glm::length(glm::abs(box.center()) + box.half_size());
    boxes.push_back(is_sound ? box.grown(rounding) : Aabb());
    placed_.push_back({is_sound ? glm::inverse(axes) : axes, each.position, each.mesh.get(), volume,
                       rounding, each.material->opaque()});
    if (!each.material->unlit()) lit_bounds_.include(boxes.back());
  }
  bvh_ = WideBvh(boxes, 1);
}

bool RayScene::touches(const Aabb& box) const {
  return bvh_.any_within(box, [&](std::uint32_t leaf) {
    const std::uint32_t index = bvh_.leaves()[leaf][0];
    const Placed& placed = placed_[index];
    return !instance(index).material->unlit() &&
           placed.mesh->touches(box.transformed(placed.inverse, placed.inverse * -placed.position));
  });
}

template <class Test, class Visit>
bool RayScene::trace(const TracedRay& ray, const float& length, const Test& test,
                     const Visit& visit) const {
  ++ray_count;
  return bvh_.trace(ray.origin, ray.direction, length, [&](std::uint32_t leaf) {
    const std::uint32_t index = bvh_.leaves()[leaf][0];
    const Placed& placed = placed_[index];
    const auto stops = [&](const InstanceHit& hit) {
      const float chance = unit_float(hash_of(Vec3(hit.weights, hit.distance)));
      return chance < instance(index).material->opacity_of(color_at(hit));
    };
    return test(index) && placed.mesh->trace(placed.inverse * (ray.origin - placed.position),
                                             placed.inverse * ray.direction, length,
                                             [&](const TriangleHit& found) {
                                               const InstanceHit hit{found, index};
                                               return (placed.opaque || stops(hit)) && visit(hit);
                                             });
  });
}

std::optional<InstanceHit> RayScene::nearest(const TracedRay& ray) const {
  std::optional<InstanceHit> found;
  float length = ray.length;
  trace(ray, length, any_instance, [&](const InstanceHit& hit) {
    found = hit;
    length = hit.distance;
    return false;
  });
  return found;
}

std::optional<InstanceHit> RayScene::nearest_seen(const TracedRay& ray,
                                                  std::uint32_t layers) const {
  std::optional<InstanceHit> found;
  float length = ray.length;
  const auto hides = [&](std::uint32_t index) {
    return placed_[index].opaque && (instance(index).layers & layers) != 0;
  };
  trace(ray, length, hides, [&](const InstanceHit& hit) {
    if (!hit.front && !instance(hit.instance).material->double_sided()) return false;
    found = hit;
    length = hit.distance;
    return false;
  });
  return found;
}

bool RayScene::blocked(const TracedRay& ray) const {
  return trace(ray, ray.length, any_instance, stop_at_first);
}

bool RayScene::shadowed(const TracedRay& ray) const {
  const auto casts = [&](std::uint32_t index) { return instance(index).casts_shadows; };
  return trace(ray, ray.length, casts, stop_at_first);
}

void RayScene::all_hits(const TracedRay& ray, std::size_t most,
                        std::vector<InstanceHit>& hits) const {
  const std::size_t end = hits.size() + most;
  trace(ray, ray.length, any_instance, [&](const InstanceHit& hit) {
    hits.push_back(hit);
    return hits.size() == end;
  });
}

Vec3 RayScene::normal_at(const InstanceHit& hit) const {
  const Placed& placed = placed_[hit.instance];
  return glm::normalize(DVec3(placed.mesh->area_vector(hit.triangle)) * glm::dmat3(placed.inverse));
}

Vec4 RayScene::color_at(const InstanceHit& hit) const {
  const TracedInstance& each = instance(hit.instance);
  return each.tint * each.material->color_at(*each.mesh, hit);
}

Vec3 RayScene::albedo_at(const InstanceHit& hit) const {
  constexpr float whitest = 0.9F;  // Or the light in a closed white room would grow without end.
  return glm::clamp(Vec3(color_at(hit)), 0.0F, whitest) *
         instance(hit.instance).material->scattering();
}

std::size_t RayScene::rays_traced() { return ray_count; }

}  // namespace gnomon::detail
