#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gnomon/core/math.hpp"

namespace gnomon::detail {

/// Twice the polygon's area, along its normal.
DVec3 area_vector(std::span<const DVec3> ring);

/// Cuts a polygon into triangles that wind as it does, and appends their corners as indices into
/// `points`. That holds the outline and then each hole, and `ring_ends` where each of them ends.
/// Returns false if the polygon was too tangled to cut rightly in about linear time.
bool triangulate(std::span<const DVec3> points, std::span<const std::uint32_t> ring_ends,
                 std::vector<std::uint32_t>& corners);

}  // namespace gnomon::detail
