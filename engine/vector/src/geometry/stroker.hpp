#pragma once

#include "dash.hpp"
#include "flatten.hpp"

namespace gnomon::detail {

/// Turns strokes into polygons.
class Stroker {
 public:
  /// Replaces `out` with polygons in pixels that, filled by the non-zero rule, cover the stroke.
  void outline(const Path& path, const Stroke& stroke, const Affine& transform, Budget& dashes,
               Polygons& out);

 private:
  Dasher dasher_;
  std::vector<Vec2> right_side_;
};

/// How far from its path's points a stroke can reach, in the path's units.
float reach_of(const Stroke& stroke);

}  // namespace gnomon::detail
