#pragma once

#include <cstddef>

namespace gnomon {

/// The most work that one picture may ask for; past it, drawing throws. Pixels are the target's,
/// so a larger target is allowed more, as each field says.
struct RasterLimits {
  /// The length of all edges that are not kept from the picture before. Plus the target's area.
  std::size_t outline_pixels = 8U << 20U;
  /// The area of all shapes, masks and translucent layers. Plus 256 times the target's.
  std::size_t painted_pixels = 768U << 20U;
  /// The area of all blurs and shadows. Plus 64 times the target's.
  std::size_t surface_pixels = 32U << 20U;
  std::size_t dashes = 1'000'000;
};

}  // namespace gnomon
