#pragma once

#include <string_view>

#include <glm/ext/matrix_double3x3.hpp>
#include <glm/vector_relational.hpp>

#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/ray.hpp"

namespace gnomon::detail {

/// An affine map in doubles.
class Placement {
 public:
  Placement(const glm::dmat3& axes, DVec3 offset)
      : axes_(axes),
        spread_(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])),
        offset_(offset) {}

  const glm::dmat3& axes() const { return axes_; }
  DVec3 apply(DVec3 point) const { return axes_ * point + offset_; }

  /// Around the mapped box, with room for rounding.
  Bounds apply(DVec3 min, DVec3 max) const {
    const DVec3 center = apply((min + max) / 2.0);
    const DVec3 half = spread_ * ((max - min) / 2.0);
    const double room = 1e-6 * (half.x + half.y + half.z);
    return {center - half - room, center + half + room};
  }

  /// This map after another.
  Placement after(const WorldTransform& inner) const {
    return {axes_ * glm::dmat3(inner.axes), apply(inner.position)};
  }

 private:
  glm::dmat3 axes_;
  glm::dmat3 spread_;
  DVec3 offset_;
};

inline bool touch(const Bounds& a, const Bounds& b) {
  return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

/// Every query searches a box in a space of its own: a ray is the +Z axis there, and a volume lies
/// around the origin. Shapes are mapped into that space, so no transform needs an inverse.
struct Probe {
  Placement probe_from_world;
  Bounds reach;  ///< It may shrink during the search.
};

void require_finite_point(std::string_view name, DVec3 point);
/// Throws if the ray or the distance is invalid.
Probe probe_along(const Ray& ray, double max_distance);

/// Calls `found(item)` for the leaves of a binary tree whose boxes touch `reach`, the nearer along
/// Z first. `nodes[i]` has a `box`, and either two `children` or, if the first is no_index, an item
/// in place of the second.
template <class Nodes, class Found>
void search_tree(const Nodes& nodes, std::uint32_t top, const Placement& placement,
                 const Bounds& reach, const Found& found) {
  if (nodes.empty()) return;
  const auto box_of = [&](std::uint32_t node) {
    return placement.apply(nodes[node].box.min, nodes[node].box.max);
  };
  const auto enter = [&](const auto& self, std::uint32_t node, const Bounds& box) -> void {
    if (!touch(box, reach)) return;
    const auto children = nodes[node].children;
    if (children[0] == no_index) return found(children[1]);
    const std::array boxes{box_of(children[0]), box_of(children[1])};
    const int nearer = boxes[1].min.z < boxes[0].min.z ? 1 : 0;
    for (const int side : {nearer, 1 - nearer}) self(self, children[side], boxes[side]);
  };
  enter(enter, top, box_of(top));
}

}  // namespace gnomon::detail
