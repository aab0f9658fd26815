#pragma once

#include "geojson.hpp"

namespace atlas {

/// Turns longitudes and latitudes into X and Z, with north towards -Z. The map is centred on the
/// origin, and as large as fits in `room`.
void project(std::vector<Region>& regions, glm::dvec2 room);

}  // namespace atlas
