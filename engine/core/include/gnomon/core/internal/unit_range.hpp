#pragma once

#include <algorithm>
#include <cstdint>

#include "gnomon/core/color.hpp"
#include "gnomon/core/math.hpp"

namespace gnomon::detail {

/// Clamped to the range from 0 to 1. What is not a number becomes 0.
inline float saturated(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

/// The nearest of 0 to 255 for a fraction. Counting halves rounds without a call to std::lround.
inline std::uint8_t to_byte(float fraction) {
  return static_cast<std::uint8_t>((static_cast<int>(saturated(fraction) * 510) + 1) / 2);
}

/// With no transfer function.
inline Rgba8 to_bytes(Vec4 color) {
  return {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
}

}  // namespace gnomon::detail
