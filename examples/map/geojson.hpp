#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <gnomon/scene/polygons.hpp>

namespace atlas {

struct Region {
  std::string name;
  std::vector<gnomon::Ring> rings;  ///< Longitudes and latitudes, until they are projected.
  std::map<int, float> values;      ///< By year.
};

struct Atlas {
  std::string title;
  std::vector<Region> regions;
};

/// Reads the polygons of a FeatureCollection (RFC 7946). A numeric property that is named by a year
/// is that year's value. Throws gnomon::Error.
Atlas read_geojson(const std::filesystem::path& file);

}  // namespace atlas
