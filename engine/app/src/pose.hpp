#pragma once

#include "gnomon/scene/node.hpp"

namespace gnomon::detail {

/// A level camera's direction. At 0 it looks along −Z; yaw turns it left and pitch tips it down.
struct Heading {
  Angle yaw;
  Angle pitch;

  /// Of a camera that has `behind` at its back.
  static Heading away_from(DVec3 behind);
  Quat rotation() const { return rotation_y(yaw) * rotation_x(-pitch); }
};

/// Within ±180°, so that a float keeps its precision however long a camera turns.
Angle wrapped(Angle angle);

/// Gives the node this place in the world, whatever its parents are.
void set_world_pose(Node node, DVec3 position, Quat rotation);

}  // namespace gnomon::detail
