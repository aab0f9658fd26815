#include "camera_view.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include "gnomon/scene/internal/graph.hpp"

namespace gnomon::detail {
namespace {

/// Within half a cell, floats resolve 1/4096 of the nearest thing that the camera can see.
double cell_for(const Camera& lens) {
  const double detail =
      lens.projection == Projection::perspective ? lens.near_plane : lens.height / 64.0;
  return std::exp2(std::ceil(std::log2(std::min(detail * 4096, 1e15))));
}

DVec3 snapped(DVec3 point, double cell) {
  return point - DVec3(std::remainder(point.x, cell), std::remainder(point.y, cell),
                       std::remainder(point.z, cell));
}

}  // namespace

Corners corners_of(const Aabb& box) {
  Corners corners;
  for (int i = 0; i < 8; ++i) {
    corners[i] = glm::mix(box.min, box.max, glm::bvec3((i & 1) != 0, (i & 2) != 0, (i & 4) != 0));
  }
  return corners;
}

DVec3 origin_for(Node camera, Graph& graph) {
  const DVec3 eye = camera.world().position;
  if (!std::isfinite(eye.x + eye.y + eye.z)) {
    throw Error(
        fmt::format("camera \"{}\": its position in the world is not finite", camera.path()));
  }
  // Of the origins that are near enough, all cameras choose the one on the finest grid.
  const double own_cell = cell_for(camera.get<Camera>());
  DVec3 origin = snapped(eye, own_cell);
  std::pair best(own_cell, no_index);
  for_each_component<Camera>(graph, [&](std::uint32_t node, const Camera& lens) {
    const std::pair rank(cell_for(lens), node);
    const DVec3 theirs = snapped(graph.world(node).position, rank.first);
    if (rank < best && glm::distance(theirs, eye) <= own_cell) {
      best = rank;
      origin = theirs;
    }
  });
  return origin;
}

// Edges are rounded, not sizes, so that neighbours leave no gap.
Viewport::Viewport(const Camera& lens, Size target) {
  const Vec2 whole(target.width, target.height);
  const Rect area = lens.viewport_in(whole);
  corner = glm::round(area.min());
  const glm::ivec2 end = glm::round(glm::min(area.max(), whole));
  size = {end.x - corner.x, end.y - corner.y};
}

CameraView::CameraView(const Camera& camera, const WorldTransform& world, DVec3 origin,
                       Size picture_size, const Aabb& scene_bounds)
    : size(picture_size),
      eye(world.position - origin),
      perspective(camera.projection == Projection::perspective),
      near_plane(camera.near_plane),
      far_plane(camera.far_plane) {
  const Quat rotation = world.rotation();
  right = rotation * right;
  up = rotation * up;
  forward = rotation * forward;
  half_extent.y = perspective ? std::tan(camera.field_of_view.radians() / 2) : camera.height / 2;
  half_extent.x = half_extent.y * static_cast<float>(size.width) / static_cast<float>(size.height);
  if (!perspective) {  // Depth is linear here, so what the scene does not fill is precision lost.
    const float beyond_near = scene_bounds.empty() ? 0 : depths_of(scene_bounds).y - near_plane;
    far_plane = std::min(far_plane, near_plane + 2 * std::max(beyond_near, camera.height));
  }
  planes = slice_planes(near_plane, far_plane);
}

Planes CameraView::slice_planes(float from, float to) const {
  const auto side = [&](Vec3 inwards, float extent) {
    const Vec3 normal = perspective ? glm::normalize(inwards + forward * extent) : inwards;
    return Vec4(normal, (perspective ? 0 : extent) - glm::dot(normal, eye));
  };
  return {side(right, half_extent.x),
          side(-right, half_extent.x),
          side(up, half_extent.y),
          side(-up, half_extent.y),
          Vec4(forward, -glm::dot(forward, eye) - from),
          Vec4(-forward, glm::dot(forward, eye) + to)};
}

Vec2 CameraView::depths_of(const Aabb& box) const {
  const float reach = glm::dot(magnitudes(forward), box.half_size());
  return depth_of(box.center()) + Vec2(-reach, reach);
}

Corners CameraView::slice(float from, float to) const {
  Corners corners = corners_of({Vec3(-half_extent, from), Vec3(half_extent, to)});
  for (Vec3& corner : corners) {
    corner = eye + forward * corner.z + (right * corner.x + up * corner.y) * spread_at(corner.z);
  }
  return corners;
}

Mat4 CameraView::clip_from_eye() const {
  Mat4 rows(Vec4(right / half_extent.x, 0), Vec4(up / half_extent.y, 0), Vec4(0), Vec4(0, 0, 0, 1));
  if (perspective) {
    const float slope = near_plane / (far_plane - near_plane);  // 0 without a far plane.
    rows[2] = Vec4(-forward * slope, near_plane * (1 + slope));
    rows[3] = Vec4(forward, 0);
  } else {
    rows[2] = Vec4(-forward, far_plane) / (far_plane - near_plane);
  }
  rows[0] += rows[3] * (2 * jitter.x / static_cast<float>(size.width));
  rows[1] += rows[3] * (2 * jitter.y / static_cast<float>(size.height));
  return glm::transpose(rows);
}

bool CameraView::sees_all_of(const Aabb& box) const {
  return std::ranges::all_of(planes, [&](const Vec4& plane) {
    const Vec3 normal(plane);
    return glm::dot(normal, box.center()) - glm::dot(magnitudes(normal), box.half_size()) +
               plane.w >
           0;
  });
}

// With no branch for each plane, since no processor could predict them for scattered lamps.
bool CameraView::sees(Vec3 center, float radius) const {
  int inside = 0;
  for (const Vec4& plane : planes)
    inside += glm::dot(Vec3(plane), center) + plane.w >= -radius ? 1 : 0;
  return inside == std::ssize(planes);
}

}  // namespace gnomon::detail
