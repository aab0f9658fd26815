#pragma once

#include <cstdint>
#include <span>

#include "gnomon/scene/clip.hpp"

namespace gnomon::detail {

/// How many numbers one value of the track has.
std::size_t value_width(const Track& track);

/// Writes the track's value at `time`. `key` is where the search starts, and where it ended.
void sample(const Track& track, double time, std::uint32_t& key, std::span<double> value);

}  // namespace gnomon::detail
