#pragma once

#include <cstdint>

namespace gnomon {

/// The most work that one picture may ask for; past it, drawing throws. Pixels are the target's,
/// so a larger target is allowed more, as each field says.
struct RasterLimits {
  /// The length of all edges that are not kept from the picture before. Plus the target's area.
  std::uint64_t outline_pixels = 8U << 20U;
  /// The area of all shapes, masks and translucent layers. Plus 256 times the target's.
  std::uint64_t painted_pixels = 768U << 20U;
  /// The area of all blurs and shadows. Plus 64 times the target's.
  std::uint64_t surface_pixels = 32U << 20U;
  std::uint64_t dashes = 1'000'000;  ///< The number of dashes in all strokes.
};

}  // namespace gnomon
