#pragma once

#include <cstddef>
#include <optional>

#include "gnomon/scene/node.hpp"

namespace gnomon {

/// What a pixel shows.
struct Pick {
  Node node;
  /// Which of the node's Points, Lines, Polygons or Instances. Unset for its Model.
  std::optional<std::size_t> index;
  DVec3 position{0, 0, 0};  ///< In the world, on the surface at the middle of the pixel.
};

}  // namespace gnomon
