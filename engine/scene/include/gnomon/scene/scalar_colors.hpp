#pragma once

#include <optional>
#include <string>

#include "gnomon/core/color_map.hpp"

namespace gnomon {

/// The numbers from `min` to `max`, with both ends.
struct ScalarRange {
  double min = 0;
  double max = 1;

  friend bool operator==(const ScalarRange&, const ScalarRange&) = default;
};

/// The component that colours and filters by scalars, for the meshes and sets of its node and all
/// below it. What has no such scalars is drawn as usual. Changing the map, the range or the filter
/// uploads nothing.
///
///     scan.set(ScalarColors{.name = "intensity", .range = ScalarRange{0, 4000}});
struct ScalarColors {
  std::string name;                    ///< Of a mesh's MeshData::scalars. A set has only one kind.
  ColorMap map = ColorMap::viridis();  ///< Replaces the base colour, but not its alpha.
  /// The values at the map's two ends; a `max` below `min` reverses it. Unset: the least and the
  /// greatest of each mesh or set.
  std::optional<ScalarRange> range;
  /// Only values within it are drawn, cast shadows and are picked. NaN is in no range.
  std::optional<ScalarRange> filter;
  bool filter_only = false;  ///< The map is not used, and all keeps its own colour.

  void validate() const;
  friend bool operator==(const ScalarColors&, const ScalarColors&) = default;
};

}  // namespace gnomon
