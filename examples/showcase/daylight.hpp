#pragma once

#include "shapes.hpp"

namespace showcase {

// Hours of the day.
inline constexpr float first_hour = 16;
inline constexpr float sunset_hour = 20;
inline constexpr float last_hour = 22;

/// The light of one moment. After sunset the directional light is the moon.
struct Daylight {
  gn::Vec3 direction;
  gn::Color color;
  float lux = 0;
  gn::Sky sky;
  float lamps = 0;  ///< How far they are turned up, from 0 to 1.
};

Daylight daylight_at(float hour);

}  // namespace showcase
