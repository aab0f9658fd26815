#pragma once

#include "camera_view.hpp"
#include "shadows/cell_mask.hpp"

namespace gnomon::detail {

/// The axes of a map that looks along `direction`, as columns. The first is level.
Mat3 light_basis(Vec3 direction);

/// How one shadow map sees scene space. A point at `p` along its axes from the anchor lands at
/// `p.xy * scale.xy` (over `p.z` in perspective) in a map that spans ±1, with the linear depth
/// `p.z * scale.z`.
struct ShadowView {
  Mat3 basis{1};
  Vec3 anchor{0};
  Vec3 scale{1};
  bool perspective = false;
  int resolution = 0;

  /// In perspective its depth is reversed, and not yet linear.
  Mat4 clip_from_relative() const;
  Corners corners() const;

  int cell_size() const { return (resolution + CellMask::side - 1) / CellMask::side; }
  /// The cell that holds a coordinate of the map: -1 or CellMask::side for one outside it,
  /// and -1 for one that is no number.
  int cell_at(float ndc) const {
    const float cell = (ndc + 1) * (0.5F * resolution / cell_size());
    return static_cast<int>(std::min(std::max(0.0F, cell + 1), CellMask::side + 1.0F)) - 1;
  }
  /// The cells into which something within the box could cast.
  CellRect cells_under(const Aabb& box) const;

  friend bool operator==(const ShadowView&, const ShadowView&) = default;
};

inline CellRect ShadowView::cells_under(const Aabb& box) const {
  const Vec3 center = (box.center() - anchor) * basis;
  const Vec3 half = box.half_size() * magnitudes(basis);
  const float nearest = center.z - half.z;
  const float farthest = center.z + half.z;
  if (nearest * scale.z > 1 || (perspective && farthest <= 0)) return {};

  Vec2 low = Vec2(center - half) * Vec2(scale);
  Vec2 high = Vec2(center + half) * Vec2(scale);
  if (perspective) {
    const float most = 1 / std::max(nearest, 1e-18F);
    const float least = 1 / farthest;
    low = glm::min(low * most, low * least);
    high = glm::max(high * most, high * least);
  }
  const float slack = 1.0F / resolution;  // Half a texel, for rounding.
  return {std::max(cell_at(low.x - slack), 0), std::max(cell_at(low.y - slack), 0),
          std::min(cell_at(high.x + slack), CellMask::side - 1),
          std::min(cell_at(high.y + slack), CellMask::side - 1)};
}

}  // namespace gnomon::detail
