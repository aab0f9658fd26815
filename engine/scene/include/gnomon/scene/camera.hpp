#pragma once

#include <cstdint>
#include <limits>

#include "gnomon/core/angle.hpp"
#include "gnomon/core/geometry2d.hpp"

namespace gnomon {

/// Whether what is farther looks smaller.
enum class Projection { perspective, orthographic };

/// A lens that looks along its node's −Z, whatever the node's scale. The width of the view follows
/// from the shape of its viewport.
struct Camera {
  Projection projection = Projection::perspective;
  Angle field_of_view = degrees(50);  ///< From bottom to top, in perspective.
  float height = 10;                  ///< Metres from bottom to top, when orthographic.
  float near_plane = 0.1F;            ///< Metres.
  float far_plane = std::numeric_limits<float>::infinity();
  std::uint32_t layers = 0xFFFFFFFF;  ///< Those that it draws: see Layers.
  /// The part of the target that it fills, in fractions from the top left. The rest is left alone.
  Rect viewport{0, 0, 1, 1};

  /// The viewport in the pixels of a whole picture of this size.
  Rect viewport_in(Vec2 picture_size) const {
    return Rect::from_corners(viewport.min() * picture_size, viewport.max() * picture_size);
  }
  void validate() const;
  friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace gnomon
