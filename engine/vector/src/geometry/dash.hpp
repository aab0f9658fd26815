#pragma once

#include "gnomon/vector/internal/budget.hpp"
#include "gnomon/vector/internal/path_measure.hpp"
#include "gnomon/vector/stroke.hpp"

namespace gnomon::detail {

/// Cuts paths into their dashes.
class Dasher {
 public:
  /// The dashes, valid until the next call; or `path` itself if the stroke is solid. `scale` is
  /// pixels for each of the path's units.
  const Path& apply(const Path& path, const Stroke& stroke, float scale, Budget& budget);

 private:
  void dash_contour(const PathMeasure::Contour& contour, const Stroke& stroke, double period,
                    float scale);

  PathMeasure measure_;
  Path dashes_;
};

}  // namespace gnomon::detail
