#include "gnomon/scene/transform.hpp"

#include "gnomon/core/internal/require.hpp"

namespace gnomon {

void Transform::validate() const {
  for (int axis = 0; axis < 3; ++axis) {
    detail::require_finite("Transform.position", position[axis]);
    detail::require_finite("Transform.scale", scale[axis]);
  }
  detail::require_positive("the length of Transform.rotation", glm::length(rotation));
}

Quat WorldTransform::rotation() const {
  // An axis of zero scale has lost its direction, so any other serves.
  const auto usable = [](DVec3 axis, Vec3 otherwise) {
    const double length = glm::length(axis);
    return length > 0 && std::isfinite(length) ? Vec3(axis / length) : otherwise;
  };
  return rotation_towards(usable(axes[2], usable(glm::cross(axes[0], axes[1]), {0, 0, 1})),
                          usable(axes[1], usable(glm::cross(axes[2], axes[0]), {0, 1, 0})));
}

}  // namespace gnomon
