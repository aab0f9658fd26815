#pragma once

#include <cstddef>
#include <vector>

#include "gnomon/core/math.hpp"

namespace gnomon {

/// A plane in a node's space.
struct ClippingPlane {
  DVec3 point{0, 0, 0};
  Vec3 normal{0, 1, 0};  ///< Points to the side that stays. Of any length but 0.

  friend bool operator==(const ClippingPlane&, const ClippingPlane&) = default;
};

inline constexpr std::size_t max_clipping_planes = 8;

/// The component that cuts away what lies behind any of its planes, from the models and sets of its
/// node and all below it: in the picture, in shadows and in picking. The planes of the nodes above
/// apply too, up to `max_clipping_planes` in all.
///
///     house.set(Clipping{{{.point = {0, 2, 0}, .normal = {0, -1, 0}}}});
struct Clipping {
  std::vector<ClippingPlane> planes;

  void validate() const;
  friend bool operator==(const Clipping&, const Clipping&) = default;
};

}  // namespace gnomon
