#include "gnomon/core/math.hpp"

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/error.hpp"

namespace gnomon {
namespace {

Vec3 unit_direction(Vec3 direction) {
  const double length = glm::length(DVec3(direction));
  if (!(length > 0) || !std::isfinite(length)) {
    throw Error("a direction must be finite and not zero");
  }
  return DVec3(direction) / length;
}

}  // namespace

Quat rotation(Angle angle, Vec3 axis) {
  return glm::angleAxis(angle.radians(), unit_direction(axis));
}

Quat rotation_towards(Vec3 direction, Vec3 up) {
  const Vec3 z = unit_direction(direction);
  Vec3 x = glm::cross(unit_direction(up), z);
  if (glm::length(x) < 1e-6F) {
    const Vec3 side = std::abs(z.x) < 0.9F ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
    x = side - z * glm::dot(side, z);
  }
  x = glm::normalize(x);
  return glm::normalize(glm::quat_cast(Mat3(x, glm::cross(z, x), z)));
}

}  // namespace gnomon
