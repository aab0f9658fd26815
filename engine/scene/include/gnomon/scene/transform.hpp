#pragma once

#include "gnomon/core/math.hpp"

namespace gnomon {

/// A node's place in its parent's space: scaled, then rotated, then moved. Every node has one.
struct Transform {
  DVec3 position{0, 0, 0};
  Quat rotation{1, 0, 0, 0};
  Vec3 scale{1, 1, 1};  ///< A negative factor mirrors.

  void validate() const;
  friend bool operator==(const Transform&, const Transform&) = default;
};

/// A node's place in the world. Unlike a Transform, it can hold the shear that nesting makes.
struct WorldTransform {
  DVec3 position{0, 0, 0};
  Mat3 axes{1};  ///< The columns are the node's X, Y and Z, with their scale.

  DVec3 to_world(DVec3 local_point) const {
    return position + DVec3(axes[0]) * local_point.x + DVec3(axes[1]) * local_point.y +
           DVec3(axes[2]) * local_point.z;
  }
  /// The rotation that has the same Z, and the nearest Y.
  Quat rotation() const;
};

}  // namespace gnomon
