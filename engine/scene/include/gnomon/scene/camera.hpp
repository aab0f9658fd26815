#pragma once

#include <limits>

#include "gnomon/core/angle.hpp"

namespace gnomon {

enum class Projection { perspective, orthographic };

/// A lens that looks along its node's −Z, whatever the node's scale. The width of the view follows
/// from the shape of the picture.
struct Camera {
  Projection projection = Projection::perspective;
  Angle field_of_view = degrees(50);  ///< From bottom to top, in perspective.
  float height = 10;                  ///< Metres from bottom to top, when orthographic.
  float near_plane = 0.1F;            ///< Metres.
  float far_plane = std::numeric_limits<float>::infinity();

  void validate() const;
  friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace gnomon
