#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gnomon/vector/path.hpp"

namespace gnomon::detail {

/// How far, in pixels, the chords that stand for a curve may stray from it.
inline constexpr float pixel_tolerance = 0.05F;

/// Closed polygons: all that the rasterizer draws.
struct Polygons {
  std::vector<Vec2> points;
  std::vector<std::uint32_t> ends;  ///< One past each polygon's last point.
  std::size_t most_points =
      SIZE_MAX;  ///< Past it, curves are left out, and the result is of no use.

  bool is_overfull() const { return points.size() > most_points; }

  void clear() {
    points.clear();
    ends.clear();
  }
  void end_polygon() {
    if (points.size() > (ends.empty() ? 0 : ends.back())) ends.push_back(points.size());
  }

  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    const Vec2* point = points.data();
    for (const std::uint32_t end : ends) {
      const Vec2* const stop = points.data() + end;
      for (Vec2 from = stop[-1]; point != stop; from = *point++) visit(from, *point);
    }
  }
};

/// Replaces `out` with the transformed path's contours. `tolerance` applies after the transform.
/// Chords keep the area within a curve, and stray to either side by up to twice `tolerance`.
void flatten(const Path& path, const Affine& transform, float tolerance, Polygons& out);

/// Around the transformed points. Its sides are not numbers if any coordinate is not finite.
Rect bounds_of(std::span<const Vec2> points, const Affine& transform);
Rect bounds_of(std::span<const Vec2> points);

}  // namespace gnomon::detail
