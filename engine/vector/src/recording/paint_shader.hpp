#pragma once

#include "display_list.hpp"

namespace gnomon::detail {

/// From 0 to 1 to from 0 to 255. What is not a number becomes 0.
inline std::uint8_t to_byte(float fraction) {
  const float halves = fraction > 0 ? std::min(fraction, 1.0F) * 510 : 0;
  return (static_cast<int>(halves) + 1) / 2;
}

Pixel premultiplied(Rgba8 color, float opacity);

/// Sets the shape's paint from its transform, and returns false if it would draw nothing.
bool set_paint(Shape& shape, const Paint& paint, std::vector<RampSegment>& ramps);

/// Makes the shape's paint more translucent.
void fade_paint(Shape& shape, std::uint8_t opacity);

}  // namespace gnomon::detail
