#pragma once

#include <glm/geometric.hpp>

#include "gnomon/core/color.hpp"
#include "gnomon/core/math.hpp"

namespace gnomon::detail {

inline Vec3 channels_of(Color color) { return {color.r, color.g, color.b}; }
/// By BT.709.
inline float luminance_of(Vec3 color) { return glm::dot(color, Vec3(0.2126F, 0.7152F, 0.0722F)); }

}  // namespace gnomon::detail
