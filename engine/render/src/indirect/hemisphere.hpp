#pragma once

#include <array>

#include <glm/geometric.hpp>

#include "gnomon/core/math.hpp"

#include "slots.hpp"

// The directions above a probe, as the texels, or bins, of a hemi-octahedral map.
namespace gnomon::detail {

inline constexpr int bin_count = radiance_side * radiance_side;
template <class Value>
using Bins = std::array<Value, bin_count>;

/// The inverse of hemisphere_place in probe_weights.glsl: a point of the octahedron.
inline Vec3 octahedron_at(Vec2 place) {
  const Vec2 level = Vec2(place.x + place.y, place.x - place.y) / 2.0F;
  return {level, 1 - std::abs(level.x) - std::abs(level.y)};
}

/// The place in the map of a point within a bin, whose sides run from 0 to 1.
inline Vec2 place_in_bin(int bin, Vec2 within) {
  const glm::ivec2 corner(bin % radiance_side, bin / radiance_side);
  return (Vec2(corner) + within) * (2.0F / radiance_side) - 1.0F;
}

/// Each bin's share of the light on a surface that faces `normal`. They add up to 1.
Bins<float> shares_of_bins(Vec3 normal);
/// The same for the probe's own surface.
const Bins<float>& upward_shares();
/// The direction of each bin's middle.
const Bins<Vec3>& bin_directions();

}  // namespace gnomon::detail
