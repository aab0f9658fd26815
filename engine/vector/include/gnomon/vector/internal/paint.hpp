#pragma once

#include <optional>
#include <span>
#include <variant>

#include "gnomon/core/color.hpp"
#include "gnomon/core/geometry2d.hpp"
#include "gnomon/vector/internal/bitmap.hpp"

namespace gnomon::detail {

/// Between stops, sRGB values and alpha are interpolated apart, as in SVG.
struct GradientStop {
  float offset = 0;  ///< From 0 to 1, in rising order.
  Rgba8 color;       ///< Straight alpha.
};

/// What a gradient does beyond its ends.
enum class Spread : std::uint8_t { pad, reflect, repeat };

/// A canvas has finished with `stops` when the drawing call returns.
struct LinearGradient {
  Vec2 start{0, 0};
  Vec2 end{1, 0};
  std::span<const GradientStop> stops;
  Spread spread = Spread::pad;
};

struct RadialGradient {
  Vec2 center{0, 0};
  float radius = 1;
  Vec2 focus_offset{0, 0};  ///< From the centre to where offset 0 lies.
  std::span<const GradientStop> stops;
  Spread spread = Spread::pad;
  /// With one, offset 0 is a circle, which may lie outside and make a cone. Without, the focus is
  /// kept inside.
  std::optional<float> focus_radius;
};

struct BitmapPaint {
  const Bitmap* bitmap = nullptr;
  bool smooth = true;  ///< Off, enlarged pixels are squares.
};

/// What a fill or a stroke is painted with: `Paint{to_rgba8(0xE4572E_rgb)}`.
struct Paint {
  std::variant<Rgba8, LinearGradient, RadialGradient, BitmapPaint> source;  ///< Straight alpha.
  float opacity = 1;
  Affine transform;       ///< From the gradient's space, or the bitmap's pixels, to the path's.
  bool antialias = true;  ///< Off, a pixel is painted if the shape covers half of it.
};

}  // namespace gnomon::detail
