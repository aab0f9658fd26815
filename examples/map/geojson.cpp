#include "geojson.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include <nlohmann/json.hpp>

namespace atlas {
namespace {

using Json = nlohmann::json;

void append_rings(const Json& polygon, Region& region) {
  for (const Json& positions : polygon) {
    gnomon::Ring ring;
    for (const Json& position : positions) {
      const glm::dvec2 corner(position.at(0).get<double>(), position.at(1).get<double>());
      if (std::abs(corner.x) > 360 || std::abs(corner.y) > 90.001)
        throw gnomon::Error(position.dump() + " is not a longitude and a latitude");
      ring.push_back(corner);
    }
    if (ring.size() >= 3) region.rings.push_back(std::move(ring));
  }
}

Region region_of(const Json& feature) {
  Region region;
  if (const Json& geometry = feature.at("geometry"); !geometry.is_null()) {
    if (geometry.at("type") == "Polygon") append_rings(geometry.at("coordinates"), region);
    if (geometry.at("type") == "MultiPolygon") {
      for (const Json& polygon : geometry.at("coordinates")) append_rings(polygon, region);
    }
  }
  const Json properties = feature.value("properties", Json());
  for (const auto& [key, value] : properties.items()) {
    if ((key == "name" || key == "NAME") && value.is_string()) region.name = value;
    const bool is_year =
        key.size() == 4 && key.find_first_not_of("0123456789") == std::string::npos;
    if (is_year && value.is_number()) region.values[std::stoi(key)] = value;
  }
  return region;
}

}  // namespace

Atlas read_geojson(const std::filesystem::path& file) {
  try {
    std::ifstream stream(file);
    if (!stream) throw gnomon::Error("cannot be opened");
    const Json root = Json::parse(stream);
    Atlas atlas{root.value("name", file.stem().string())};
    for (const Json& feature : root.at("features")) {
      Region region = region_of(feature);
      if (!region.rings.empty()) atlas.regions.push_back(std::move(region));
    }
    if (atlas.regions.empty()) throw gnomon::Error("has no polygons");
    return atlas;
  } catch (const std::exception& error) {
    throw gnomon::Error(file.string() + ": " + error.what());
  }
}

}  // namespace atlas
