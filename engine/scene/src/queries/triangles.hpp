#pragma once

#include <array>
#include <optional>

#include "gnomon/core/math.hpp"

// Tests of one triangle against a shape at the origin.
namespace gnomon::detail {

using Triangle = std::array<DVec3, 3>;

/// Towards the side from which the corners run counter-clockwise, and not of unit length.
DVec3 front_of(const Triangle& corners);

/// Where the triangle crosses the Z axis, if it does.
std::optional<double> crossing_of_z(const Triangle& corners);
DVec3 nearest_point(const Triangle& corners);
/// The nearest points of a triangle and of a line segment.
struct NearestPair {
  DVec3 on_triangle;
  DVec3 gap;  ///< From there to the point on the segment.
};
/// For the segment from `-half` to `half`.
NearestPair nearest_pair(const Triangle& corners, DVec3 half);
bool touches_box(const Triangle& corners, DVec3 half_size);

}  // namespace gnomon::detail
