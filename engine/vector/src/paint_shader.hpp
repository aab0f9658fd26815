#pragma once

#include "display_list.hpp"

namespace gnomon::detail {

/// From 0 to 1 to from 0 to 255. What is not a number becomes 0.
inline std::uint8_t to_byte(float fraction) {
  const float halves = fraction > 0 ? std::min(fraction, 1.0F) * 510 : 0;
  return (static_cast<int>(halves) + 1) / 2;
}

Pixel premultiplied(Rgba8 color, float opacity);

/// These set the shape's paint from its transform, and return false if it would draw nothing.
bool set_paint(Shape& shape, const Paint& paint, std::vector<RampSegment>& ramps);
bool set_paint(Shape& shape, const BitmapLevels& bitmap, float opacity);

/// Makes the shape's paint more translucent.
void fade_paint(Shape& shape, std::uint8_t opacity);

}  // namespace gnomon::detail
