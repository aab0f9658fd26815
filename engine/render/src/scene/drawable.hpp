#pragma once

#include "gnomon/scene/internal/aabb.hpp"

namespace gnomon::detail {

/// What the renderer knows of one node's Model.
struct Drawable {
  Aabb box;  ///< In scene space. Empty if there is nothing to draw.
  std::uint32_t primitive = no_index;
  bool casts_shadows = false;
  bool receives_shadows = false;
  bool mirrored = false;
  bool deforms : 1 = false;
  bool has_levels : 1 = false;
  std::uint8_t level : 3 = 0;  ///< Of detail: 0 is the full mesh.
};

/// What lies farther out is left out, since the squares of its distances would overflow.
inline bool is_drawable(const Aabb& box) {
  constexpr float farthest_coordinate = 1e18F;
  const Vec3 reach = magnitudes(box.min) + magnitudes(box.max);
  return reach.x + reach.y + reach.z < farthest_coordinate;  // False for NaN too.
}

}  // namespace gnomon::detail
