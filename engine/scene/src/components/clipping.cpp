#include "gnomon/scene/clipping.hpp"

#include <glm/geometric.hpp>

#include "gnomon/core/internal/require.hpp"

namespace gnomon {

void Clipping::validate() const {
  detail::require_between("the number of Clipping.planes", static_cast<double>(planes.size()), 0,
                          max_clipping_planes);
  for (const ClippingPlane& plane : planes) {
    for (int axis = 0; axis < 3; ++axis)
      detail::require_finite("ClippingPlane.point", plane.point[axis]);
    detail::require_positive("the length of ClippingPlane.normal",
                             glm::length(DVec3(plane.normal)));
  }
}

}  // namespace gnomon
