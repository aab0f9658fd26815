#include "pose.hpp"

#include <cmath>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

namespace gnomon::detail {

Heading Heading::away_from(DVec3 behind) {
  return {radians(std::atan2(behind.x, behind.z)),
          radians(std::atan2(behind.y, std::hypot(behind.x, behind.z)))};
}

Angle wrapped(Angle angle) {
  return std::abs(angle.degrees()) <= 180 ? angle : degrees(std::remainder(angle.degrees(), 360));
}

void set_world_pose(Node node, DVec3 position, Quat rotation) {
  const WorldTransform parent = node.parent().world();
  const glm::dmat3 parent_axes = parent.axes;
  if (glm::determinant(parent_axes) == 0) return;  // The parent's matrix has no inverse.
  Transform local = node.get<Transform>();
  local.position = glm::inverse(parent_axes) * (position - parent.position);
  local.rotation = glm::conjugate(parent.rotation()) * rotation;
  if (local != node.get<Transform>()) node.set(local);
}

}  // namespace gnomon::detail
