#include "gnomon/scene/transform.hpp"

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/detail/descriptions.hpp"

namespace gnomon {

void Transform::validate() const {
  // Programs set thousands in a frame, so one that is plainly valid passes by this quicker test.
  const double size = glm::dot(position, position) + glm::dot(scale, scale);
  if (size <= detail::largest_finite && std::isnormal(glm::dot(rotation, rotation))) return;
  detail::validate_fields(detail::described(*this), "Transform.");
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
