#include "shadows/view_overlap.hpp"

#include <algorithm>

namespace gnomon::detail {

// Each corner of the overlap is an end of what is left of an edge of one shape inside the other.
ViewOverlap::ViewOverlap(const Aabb& box, const CameraView& view, float from, float to) {
  Planes box_planes{};
  for (int axis = 0; axis < 3; ++axis) {
    box_planes[2 * axis][axis] = 1;
    box_planes[2 * axis].w = -box.min[axis];
    box_planes[2 * axis + 1][axis] = -1;
    box_planes[2 * axis + 1].w = box.max[axis];
  }
  add_edges_within(corners_of(box), view.slice_planes(from, to));
  add_edges_within(view.slice(from, to), box_planes);
}

void ViewOverlap::add_edges_within(const Corners& shape, const Planes& planes) {
  for (int corner = 0; corner < 8; ++corner) {
    for (const int axis_bit : {1, 2, 4}) {
      if ((corner & axis_bit) != 0) continue;
      const Vec3 start = shape[corner];
      const Vec3 end = shape[corner | axis_bit];
      float enter = 0;
      float leave = 1;
      for (const Vec4& plane : planes) {
        const float at_start = glm::dot(plane, Vec4(start, 1));
        const float at_end = glm::dot(plane, Vec4(end, 1));
        if (at_start < 0 && at_end < 0) leave = -1;
        if (at_start < 0 && at_end >= 0) enter = std::max(enter, at_start / (at_start - at_end));
        if (at_start >= 0 && at_end < 0) leave = std::min(leave, at_start / (at_start - at_end));
      }
      if (enter > leave + 1e-6F) continue;  // A flat box leaves one point.
      points_[count_++] = glm::mix(start, end, enter);
      points_[count_++] = glm::mix(start, end, leave);
    }
  }
}

}  // namespace gnomon::detail
