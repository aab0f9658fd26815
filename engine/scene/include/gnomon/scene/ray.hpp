#pragma once

#include "gnomon/core/math.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

/// A half line in the world.
struct Ray {
  DVec3 origin{0, 0, 0};
  DVec3 direction{0, 0, -1};  ///< Of any length but 0.

  /// The point that is `distance` metres along it.
  DVec3 at(double distance) const;
};

/// The ray of all that `camera` shows at `pixel`, from its near plane on. `pixel` counts from the
/// top left of a picture of this size, in the same unit:
///
///     ray_through(camera, input.pointer(), frame.logical_size())
Ray ray_through(Node camera, Vec2 pixel, Vec2 picture_size);

}  // namespace gnomon
