#pragma once

#include <span>

#include "camera_view.hpp"

namespace gnomon::detail {

/// The corners of what a box and a slice of a view have in common, which is a convex shape.
class ViewOverlap {
 public:
  ViewOverlap(const Aabb& box, const CameraView& view, float from, float to);

  std::span<const Vec3> points() const { return std::span(points_).first(count_); }

 private:
  void add_edges_within(const Corners& shape, const Planes& planes);

  std::array<Vec3, 48> points_;  // Two ends of the twelve edges of each.
  std::size_t count_ = 0;
};

}  // namespace gnomon::detail
