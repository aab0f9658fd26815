#pragma once

#include <span>
#include <variant>

#include "gnomon/core/color.hpp"
#include "gnomon/core/math.hpp"

namespace gnomon::detail {

/// Between stops, sRGB values and alpha are interpolated apart, as in SVG.
struct GradientStop {
  float offset = 0;  ///< From 0 to 1, in rising order.
  Rgba8 color;       ///< Straight alpha.
};

/// Gradients are in the path's space and keep their end colours beyond their ends. A canvas has
/// finished with `stops` when the drawing call returns.
struct LinearGradient {
  Vec2 start{0, 0};
  Vec2 end{1, 0};
  std::span<const GradientStop> stops;
};

struct RadialGradient {
  Vec2 center{0, 0};
  float radius = 1;
  Vec2 focus_offset{0, 0};  ///< From the centre to where offset 0 lies; kept inside the circle.
  std::span<const GradientStop> stops;
};

/// What a fill or a stroke is painted with: `Paint{to_rgba8(0xE4572E_rgb)}`.
struct Paint {
  std::variant<Rgba8, LinearGradient, RadialGradient> source;  ///< Straight alpha.
  float opacity = 1;
};

}  // namespace gnomon::detail
