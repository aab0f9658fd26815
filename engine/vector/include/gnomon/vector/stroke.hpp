#pragma once

#include <vector>

#include "gnomon/core/line_shapes.hpp"

namespace gnomon {

/// How a path's outline is drawn, as in SVG. Lengths are in the path's units.
struct Stroke {
  float width = 1;
  LineCap cap = LineCap::butt;
  LineJoin join = LineJoin::miter;
  float miter_limit = 4;  ///< A miter longer than this many widths becomes a bevel.
  /// Lengths of dash and gap in turn. The line is solid if there are none, if one is negative, or
  /// if they are so short that a path would have over 100,000 dashes.
  std::vector<float> dashes;
  float dash_offset = 0;  ///< How far into the pattern each contour starts.

  /// Where a curve is tighter than half the width, the stroke's inner edge crosses over. On, the
  /// stroke covers all that the pen passes over. Off, it can have a hole there, as in browsers.
  bool covers_tight_curves = true;

  friend bool operator==(const Stroke&, const Stroke&) = default;
};

}  // namespace gnomon
