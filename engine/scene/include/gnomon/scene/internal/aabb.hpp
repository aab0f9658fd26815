#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/mesh.hpp"

namespace gnomon {
class Instances;
}

namespace gnomon::detail {

/// Unlike glm::abs, it has no branches, which mispredict on the axes of things that turn.
inline Vec3 magnitudes(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
inline Mat3 magnitudes(const Mat3& m) {
  return {magnitudes(m[0]), magnitudes(m[1]), magnitudes(m[2])};
}

/// An axis-aligned box in floats, near some origin. It starts empty.
struct Aabb {
  Vec3 min{std::numeric_limits<float>::max()};
  Vec3 max{std::numeric_limits<float>::lowest()};

  bool empty() const { return min.x > max.x; }
  Vec3 center() const { return (min + max) * 0.5F; }
  Vec3 half_size() const { return (max - min) * 0.5F; }
  /// 0 for a point inside.
  float distance_to(Vec3 point) const { return glm::distance(glm::clamp(point, min, max), point); }
  void include(Vec3 point) { include({point, point}); }
  void include(const Aabb& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }

  Aabb grown(float margin) const { return empty() ? Aabb() : Aabb{min - margin, max + margin}; }

  /// Arvo, "Transforming Axis-Aligned Bounding Boxes", Graphics Gems, 1990.
  Aabb transformed(const Mat3& axes, Vec3 offset) const {
    if (empty()) return {};
    const Vec3 middle = axes * center() + offset;
    const Vec3 half = magnitudes(axes) * half_size();
    return {middle - half, middle + half};
  }
  friend bool operator==(const Aabb&, const Aabb&) = default;
};

/// The boxes from which a mesh's bounds in any pose follow, without visiting its vertices.
class MeshBounds {
 public:
  MeshBounds() = default;
  explicit MeshBounds(const MeshData& mesh);

  const Aabb& at_rest() const { return rest_; }
  /// How many joints the vertices refer to.
  std::size_t joint_count() const { return by_joint_.size(); }
  /// In the space that `joint_matrices` lead to, or the mesh's own if there are none.
  Aabb posed(std::span<const float> morph_weights, std::span<const Mat4> joint_matrices) const;

 private:
  Aabb rest_;
  std::vector<Aabb> by_joint_;       // The vertices that each joint pulls on.
  std::vector<Aabb> morph_offsets_;  // By morph target.
};

/// Appends `count` matrices that take the mesh to the world, less `node`'s position there. A joint
/// that is missing or gone is replaced by `node`.
void append_joint_matrices(const Skin& skin, Node node, std::size_t count, std::vector<Mat4>& out);

/// Where one copy is now, in its node's space.
WorldTransform place_of(const Instances& instances, std::size_t index);

}  // namespace gnomon::detail
