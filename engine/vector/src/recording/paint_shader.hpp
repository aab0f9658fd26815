#pragma once

#include "display_list.hpp"

namespace gnomon::detail {

Pixel premultiplied(Rgba8 color, float opacity);

/// Sets the shape's paint from its transform, and returns false if it would draw nothing.
bool set_paint(Shape& shape, const Paint& paint, std::vector<RampSegment>& ramps);

/// Makes the shape's paint more translucent.
void fade_paint(Shape& shape, std::uint8_t opacity);

}  // namespace gnomon::detail
