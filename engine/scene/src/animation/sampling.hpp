#pragma once

#include <cstdint>
#include <span>

#include <glm/ext/quaternion_double.hpp>

#include "gnomon/scene/clip.hpp"

namespace gnomon::detail {

/// How many numbers one value of the track has.
std::size_t value_width(const Track& track);

/// Writes the track's value at `time`. `key` is where the search starts, and where it ended.
void sample(const Track& track, double time, std::uint32_t& key, std::span<double> value);

/// A track's rotation is x, y, z and w.
inline glm::dquat rotation_in(std::span<const double> value) {
  return {value[3], value[0], value[1], value[2]};
}
inline void store(const glm::dquat& rotation, std::span<double> value) {
  value[0] = rotation.x;
  value[1] = rotation.y;
  value[2] = rotation.z;
  value[3] = rotation.w;
}

}  // namespace gnomon::detail
