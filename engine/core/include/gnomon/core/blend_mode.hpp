#pragma once

#include <cstdint>

namespace gnomon {

/// How a layer's colours combine with those below, by W3C's Compositing and Blending Level 1, on
/// sRGB values. The numbers are those of Lottie's `bm` field.
enum class BlendMode : std::uint8_t {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  add,       ///< The sum, clamped to 1.
  hard_mix,  ///< 1 where the sum reaches 1, else 0.
};

}  // namespace gnomon
