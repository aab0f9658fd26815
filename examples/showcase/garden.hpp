#pragma once

#include "shapes.hpp"

namespace showcase {

// The plan, in metres from the sundial.
inline constexpr float pool_radius = 4.6F;
inline constexpr float beds_inner_radius = 6.2F;
inline constexpr float beds_outer_radius = 10.4F;
inline constexpr float colonnade_radius = 12.6F;
inline constexpr float column_height = 3.6F;
inline constexpr int column_count = 17;

/// The columns stand round the far side, so that the camera starts with an open view.
inline gn::Angle column_bearing(int column) { return 84_deg + 12_deg * column; }

/// Adds all that stands still: the sundial, the beds, the colonnade, the trees and the hills.
void plant_garden(gn::Scene& scene);

}  // namespace showcase
