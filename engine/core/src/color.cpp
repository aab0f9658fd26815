#include "gnomon/core/color.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/core/internal/unit_range.hpp"
#include "gnomon/core/pixels.hpp"

namespace gnomon {
namespace {

float decode_byte(std::uint32_t byte) { return linear_from_srgb(static_cast<float>(byte) / 255); }

/// Replaces each colour channel of each pixel that is not opaque by `scale(channel, alpha)`.
template <class Scale>
void scale_by_alpha(PixelView pixels, Scale scale) {
  detail::require_pixels(pixels);
  for (int y = 0; y < pixels.size.height; ++y) {
    Rgba8* row = pixels.row(y);
    for (int x = 0; x < pixels.size.width; ++x) {
      const auto [r, g, b, a] = row[x];
      if (a != 255) row[x] = {scale(r, a), scale(g, a), scale(b, a), a};
    }
  }
}

}  // namespace

float srgb_from_linear(float linear) {
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float linear_from_srgb(float srgb) {
  return srgb <= 0.04045F ? srgb / 12.92F
                          : static_cast<float>(std::pow((srgb + 0.055) / 1.055, 2.4));
}

Color rgb(std::uint64_t hex) {
  if (hex > 0xFFFFFF) {
    throw Error(
        fmt::format("the colour 0x{:X} has more than six digits; for alpha use with_alpha", hex));
  }
  return {decode_byte(hex >> 16 & 255), decode_byte(hex >> 8 & 255), decode_byte(hex & 255)};
}

Color to_color(Rgba8 pixel) {
  return {decode_byte(pixel.r), decode_byte(pixel.g), decode_byte(pixel.b),
          static_cast<float>(pixel.a) / 255};
}

Rgba8 to_rgba8(Color color) {
  return detail::to_bytes(
      {srgb_from_linear(color.r), srgb_from_linear(color.g), srgb_from_linear(color.b), color.a});
}

void premultiply(PixelView pixels) {
  scale_by_alpha(pixels, [](int channel, int alpha) {
    return static_cast<std::uint8_t>((channel * alpha + 127) / 255);
  });
}

void unpremultiply(PixelView pixels) {
  scale_by_alpha(pixels, [](int channel, int alpha) {
    return static_cast<std::uint8_t>(
        alpha == 0 ? 0 : std::min(255, (channel * 255 + alpha / 2) / alpha));
  });
}

}  // namespace gnomon
