#pragma once

#include <cstdint>

namespace gnomon {

/// One pixel: sRGB bytes in memory order. Its container says whether alpha is premultiplied.
struct Rgba8 {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  friend constexpr bool operator==(const Rgba8&, const Rgba8&) = default;
};

/// Linear light with straight alpha. For a colour from a design tool write `0xE4572E_rgb`.
struct Color {
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 1;

  constexpr Color with_alpha(float alpha) const { return {r, g, b, alpha}; }
  friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// The sRGB transfer function of IEC 61966-2-1 and its inverse, on one channel from 0 to 1.
float srgb_from_linear(float linear);
float linear_from_srgb(float srgb);

/// The opaque colour written as 0xRRGGBB in sRGB. More digits throw.
Color rgb(std::uint64_t hex);

/// Conversions to and from straight-alpha sRGB bytes. Bytes survive the round trip exactly.
Color to_color(Rgba8 pixel);
Rgba8 to_rgba8(Color color);

inline namespace literals {
inline Color operator""_rgb(unsigned long long hex) { return rgb(hex); }
}  // namespace literals

}  // namespace gnomon
