#include "daylight.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace showcase {
namespace {

struct Moment {
  float hour;
  float bearing;  // Degrees, like the elevation.
  float elevation;
  gn::Color color;
  float lux;
  gn::Color zenith;
  gn::Color horizon;
  float lamps;
};

gn::Color mix(gn::Color a, gn::Color b, float t) {
  return {std::lerp(a.r, b.r, t), std::lerp(a.g, b.g, t), std::lerp(a.b, b.b, t)};
}

}  // namespace

Daylight daylight_at(float hour) {
  // The light is dark at sunset, when it crosses the sky to become the moon.
  static const std::array<Moment, 7> moments{{
      {first_hour, 318, 38, 0xFFF1DA_rgb, 3.6F, 0x6E9BD8_rgb, 0xD6E2EA_rgb, 0},
      {18, 302, 24, 0xFFDFB0_rgb, 4.8F, 0x6690D0_rgb, 0xE6DCCA_rgb, 0},
      {19, 290, 15, 0xFFC584_rgb, 6.2F, 0x5880C4_rgb, 0xE2C0A8_rgb, 0.3F},
      {19.7F, 280, 6, 0xFF7A45_rgb, 3.4F, 0x4A5296_rgb, 0xD88C7C_rgb, 0.9F},
      {sunset_hour, 276, 2, 0xFF5A3C_rgb, 0, 0x384080_rgb, 0xA8667C_rgb, 1},
      {sunset_hour, 130, 16, 0x9DB6FF_rgb, 0, 0x384080_rgb, 0xA8667C_rgb, 1},
      {21, 140, 28, 0x9DB6FF_rgb, 0.45F, 0x1E2A56_rgb, 0x34406E_rgb, 1},
  }};
  const auto next = std::find_if(moments.begin() + 1, moments.end() - 1,
                                 [&](const Moment& moment) { return moment.hour > hour; });
  const Moment& a = next[-1];
  const Moment& b = *next;
  const float t = std::clamp((hour - a.hour) / (b.hour - a.hour), 0.0F, 1.0F);

  const float elevation = gn::degrees(std::lerp(a.elevation, b.elevation, t)).radians();
  const gn::Color horizon = mix(a.horizon, b.horizon, t);
  return {.direction = -polar(std::cos(elevation), gn::degrees(std::lerp(a.bearing, b.bearing, t)),
                              std::sin(elevation)),
          .color = mix(a.color, b.color, t),
          .lux = std::lerp(a.lux, b.lux, t),
          .sky = {mix(a.zenith, b.zenith, t), horizon, mix(horizon, {}, 0.7F)},
          .lamps = std::lerp(a.lamps, b.lamps, t)};
}

}  // namespace showcase
