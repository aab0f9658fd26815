#pragma once

#include <optional>

#include "tracing/traced_instance.hpp"

namespace gnomon::detail {

/// A ray in scene space, with a direction of unit length.
struct TracedRay {
  Vec3 origin;
  Vec3 direction;
  float length = std::numeric_limits<float>::max();

  Vec3 at(float distance) const { return origin + direction * distance; }
  /// From one point to just short of another.
  static TracedRay between(Vec3 from, Vec3 to) {
    const float distance = glm::distance(from, to) + 1e-30F;
    return {from, (to - from) / distance, 0.999F * distance};
  }
};

struct InstanceHit : TriangleHit {
  std::uint32_t instance = 0;
};

/// Traces rays through captured geometry, on any number of threads. Whether a ray passes something
/// translucent is left to chance, which is the same for the same ray.
class RayScene {
 public:
  /// It also builds the meshes that are new.
  explicit RayScene(std::shared_ptr<const TracedGeometry> geometry);

  const std::shared_ptr<const TracedGeometry>& geometry() const { return geometry_; }
  const TracedInstance& instance(std::uint32_t index) const { return geometry_->instances[index]; }
  /// Around what is not unlit.
  const Aabb& lit_bounds() const { return lit_bounds_; }
  /// Whether any of that may touch the box.
  bool touches(const Aabb& box) const;

  std::optional<InstanceHit> nearest(const TracedRay& ray) const;
  /// The nearest surface that hides all behind it from a camera with these layers.
  std::optional<InstanceHit> nearest_seen(const TracedRay& ray, std::uint32_t layers) const;
  bool blocked(const TracedRay& ray) const;
  /// By what casts shadows.
  bool shadowed(const TracedRay& ray) const;
  /// Appends up to `most` hits, in no order.
  void all_hits(const TracedRay& ray, std::size_t most, std::vector<InstanceHit>& hits) const;

  /// TracedMesh::area_vector in scene space.
  Vec3 area_vector(std::uint32_t instance, Vec3 of_mesh) const {
    return of_mesh * placed_[instance].inverse * placed_[instance].volume_scale;
  }
  /// Of the triangle's front.
  Vec3 normal_at(const InstanceHit& hit) const;
  Vec4 color_at(const InstanceHit& hit) const;
  /// The share of light that it scatters.
  Vec3 albedo_at(const InstanceHit& hit) const;
  /// How far off the surface a ray must start so as not to hit it by rounding.
  float rounding_at(const InstanceHit& hit) const { return placed_[hit.instance].rounding; }

  /// How many rays the calling thread has traced in all.
  static std::size_t rays_traced();

 private:
  /// What a ray reads of an instance, side by side.
  struct Placed {
    Mat3 inverse;
    Vec3 position;
    const TracedMesh* mesh;
    float volume_scale;
    float rounding;
    bool opaque;
  };

  /// Calls `visit(hit)` for what stops the ray, in the instances that pass `test(index)`.
  template <class Test, class Visit>
  bool trace(const TracedRay& ray, const float& length, const Test& test, const Visit& visit) const;

  std::shared_ptr<const TracedGeometry> geometry_;
  std::vector<Placed> placed_;
  WideBvh bvh_;
  Aabb lit_bounds_;
};

}  // namespace gnomon::detail
