#pragma once

#include <optional>

#include "gnomon/scene/node.hpp"

/// @file
/// Between the world and a camera's picture. Pixels count from the top left, and are logical or
/// device pixels as `picture_size` is. That is the whole target, whatever the camera's viewport.

namespace gnomon {

/// A point of the world, as a camera sees it.
struct ScreenPoint {
  Vec2 pixel{0, 0};
  double depth = 0;  ///< Metres in front of the camera, along its view.
};

/// Nothing if the point is nearer than the near plane or beyond the far one. The pixel may be
/// outside the picture.
std::optional<ScreenPoint> to_screen(Node camera, DVec3 point, Vec2 picture_size);
DVec3 to_world(Node camera, ScreenPoint point, Vec2 picture_size);

}  // namespace gnomon
