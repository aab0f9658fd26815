#pragma once

#include <array>

#include "gnomon/core/size.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/internal/aabb.hpp"

namespace gnomon::detail {

/// The eight corners of a box or of a slice of a view. Bits 0, 1 and 2 of an index choose the
/// side in x, y and z.
using Corners = std::array<Vec3, 8>;

/// The faces of such a shape: unit normals that point inwards, and offsets.
using Planes = std::array<Vec4, 6>;

Corners corners_of(const Aabb& box);

/// Where scene space has its origin for this camera: on a grid, so that it seldom moves, and shared
/// with the scene's other cameras nearby, since moving it redraws all shadow maps. Throws if the
/// camera is nowhere.
DVec3 origin_for(Node camera, Graph& graph);

/// The whole pixels of a target that a camera fills.
struct Viewport {
  Viewport(const Camera& lens, Size target);

  glm::ivec2 corner;  ///< From the top left.
  Size size;
};

/// A camera as one frame uses it, in scene space.
struct CameraView {
  CameraView() = default;
  /// `scene_bounds` brings in the far plane of an orthographic view.
  CameraView(const Camera& camera, const WorldTransform& world, DVec3 origin, Size picture_size,
             const Aabb& scene_bounds);

  float depth_of(Vec3 point) const { return glm::dot(point - eye, forward); }
  /// The least and the greatest depth of a box.
  Vec2 depths_of(const Aabb& box) const;
  /// How far the view has widened at a depth.
  float spread_at(float depth) const { return perspective ? depth : 1; }
  Corners slice(float from, float to) const;
  Planes slice_planes(float from, float to) const;

  /// With depth reversed: 1 at the near plane and 0 at the far one.
  Mat4 clip_from_eye() const;

  /// These may say yes to what is just outside a corner of the view.
  bool sees(const Aabb& box) const;
  bool sees(Vec3 center, float radius) const;
  bool sees_all_of(const Aabb& box) const;

  Size size;
  Vec3 eye{0};
  Vec3 right{1, 0, 0};
  Vec3 up{0, 1, 0};
  Vec3 forward{0, 0, -1};
  Vec2 half_extent{1};  ///< Of the picture in metres: at depth 1 in perspective.
  bool perspective = true;
  float near_plane = 0;
  float far_plane = 0;  ///< Infinite only in perspective.
  Planes planes{};
  Vec2 jitter{0};              ///< Pixels by which the picture is shifted.
  float detail_tolerance = 0;  ///< In its pixels.
  int point_budget = 0;
};

inline bool CameraView::sees(const Aabb& box) const {
  const Vec3 center = box.center();
  const Vec3 half = box.half_size();
  for (const Vec4& plane : planes) {
    const Vec3 normal(plane);
    if (glm::dot(normal, center) + glm::dot(magnitudes(normal), half) + plane.w < 0) return false;
  }
  return true;
}

}  // namespace gnomon::detail
