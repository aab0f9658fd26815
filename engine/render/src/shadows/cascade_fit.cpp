#include "shadows/cascade_fit.hpp"

#include <algorithm>

#include "lights/active_lights.hpp"
#include "shadows/view_overlap.hpp"

namespace gnomon::detail {
namespace {

/// Texels left free at a map's edge, for the filter.
constexpr float border = 2.5F;
/// A map is at most this many times as deep as it is wide, so that 16 bits resolve a fraction of a
/// texel. Casters nearer to the light are flattened onto its near plane.
constexpr double deepest = 4;

/// A box along the light's axes, measured from the origin of scene space.
struct LightBox {
  DVec3 min;
  DVec3 max;
};

LightBox around(std::span<const Vec3> points, const Mat3& basis) {
  Aabb box;
  for (const Vec3& point : points) box.include(point * basis);
  return {box.min, box.max};
}

/// Its radius depends on the slice alone, and not on where the camera is or looks.
BoundingSphere around_slice(const CascadeSlice& slice, const CameraView& view) {
  const float corner = glm::length(view.half_extent);
  const float middle = (slice.from + slice.to) / 2;
  if (!view.perspective) {
    return {view.eye + view.forward * middle, std::hypot(corner, slice.extent / 2)};
  }
  const float depth = std::min(middle * (1 + corner * corner), slice.to);
  return {view.eye + view.forward * depth, std::hypot(corner * slice.to, slice.to - depth)};
}

LightBox widened(LightBox box, DVec3 size) {
  const DVec3 center = (box.min + box.max) / 2.0;
  return {center - size / 2.0, center + size / 2.0};
}

// Valient, "Stable Rendering of Cascaded Shadow Maps", ShaderX6, 2008: a map of constant size that
// moves by whole texels draws the same edges. This one moves by many at a time, so that it can be
// kept from frame to frame.
//
// Each axis is fitted by itself: under a low sun, a flat scene needs a map that is wide but low.
LightBox stable_box(const CascadeRequest& request, const CameraView& view, const Aabb& bounds,
                    const Mat3& basis, DVec3 origin) {
  const double resolution = request.resolution;
  const double texels_per_step = std::ceil(resolution / 16);
  const BoundingSphere sphere = around_slice(request.slice, view);
  const LightBox scene = around(corners_of(bounds), basis);
  const DVec3 scene_size = (scene.max - scene.min) * (resolution / (resolution - 2 * border));

  // The part of the scene within the sphere fits a box of constant size, wherever the sphere is.
  const Vec3 half = glm::min(bounds.half_size(), sphere.radius);
  const Vec3 middle = glm::min(glm::max(sphere.center, bounds.min + half), bounds.max - half);
  const DVec3 slab = half * Mat3(glm::abs(basis[0]), glm::abs(basis[1]), glm::abs(basis[2]));
  DVec3 center = glm::mix(DVec3(sphere.center * basis), DVec3(middle * basis),
                          glm::lessThan(slab, DVec3(sphere.radius)));
  DVec3 size = 2.0 * glm::min(slab, double{sphere.radius}) *
               (resolution / (resolution - texels_per_step - 2 * border));

  const DVec3 least = glm::min(size, scene_size);
  const double narrowest = std::max(least.x, least.y) / (request.square_texels ? 1 : 4);
  const DVec3 world_origin = origin * glm::dmat3(basis);
  for (int axis = 0; axis < 3; ++axis) {
    const bool holds_all = scene_size[axis] <= size[axis];
    size[axis] = std::max(least[axis], narrowest);
    const double step = texels_per_step * size[axis] / resolution;
    center[axis] = holds_all ? (scene.min[axis] + scene.max[axis]) / 2
                             : std::round((center[axis] + world_origin[axis]) / step) * step -
                                   world_origin[axis];
  }
  return widened({center, center}, size);
}

LightBox tight_box(const CascadeRequest& request, std::span<const Vec3> receivers,
                   const Mat3& basis) {
  const LightBox box = around(receivers, basis);
  const DVec3 size =
      (box.max - box.min) * (request.resolution / (request.resolution - 2.0 * border));
  const double narrowest =
      std::max({size.x, size.y, size.z / 64, 1e-12}) / (request.square_texels ? 1 : 2);
  return widened(box, {std::max(size.x, narrowest), std::max(size.y, narrowest), size.z});
}

/// The cells within `reach` texels of the convex hull of the points.
CellMask cells_around(std::span<const Vec3> points, const ShadowView& view, float reach) {
  const float margin = 2 * reach / view.resolution;
  const float cell = 2.0F * view.cell_size() / view.resolution;
  const auto on_map = [&](Vec3 point) {
    return Vec2((point - view.anchor) * view.basis * view.scale);
  };
  const auto cell_at = [&](float ndc) {
    return std::clamp(view.cell_at(ndc), 0, CellMask::side - 1);
  };

  // The hull's outline is among the segments between all pairs.
  std::array<Vec2, CellMask::side> spans;
  spans.fill({4, -4});
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = i; j < points.size(); ++j) {
      const Vec2 a = on_map(points[i]);
      const Vec2 b = on_map(points[j]);
      const auto [low, high] = std::minmax(a.y, b.y);
      for (int row = cell_at(low - margin), last = cell_at(high + margin); row <= last; ++row) {
        const auto x_at = [&, low = low, high = high](float y, float if_level) {
          return low == high ? if_level
                             : glm::mix(a.x, b.x, (std::clamp(y, low, high) - a.y) / (b.y - a.y));
        };
        const float enter = x_at(row * cell - 1 - margin, a.x);
        const float leave = x_at((row + 1) * cell - 1 + margin, b.x);
        spans[row] = {std::min({spans[row].x, enter, leave}),
                      std::max({spans[row].y, enter, leave})};
      }
    }
  }
  CellMask cells;
  for (int row = 0; row < CellMask::side; ++row) {
    if (spans[row].x > spans[row].y) continue;
    cells.add(CellRect{cell_at(spans[row].x - margin), row, cell_at(spans[row].y + margin), row});
  }
  return cells;
}

}  // namespace

FittedCascade fit_cascade(const CascadeRequest& request, const CameraView& view, const Aabb& bounds,
                          DVec3 origin) {
  const Mat3 basis = light_basis(request.direction);
  const LightBox scene = around(corners_of(bounds), basis);
  const ViewOverlap receivers(bounds, view, request.slice.from, request.slice.to);
  LightBox box = request.fit == ShadowFit::tight && !receivers.points().empty()
                     ? tight_box(request, receivers.points(), basis)
                     : stable_box(request, view, bounds, basis, origin);

  // Room at both ends for the bias, and towards the light for the casters.
  const double width = std::max(box.max.x - box.min.x, box.max.y - box.min.y);
  box.max.z += width / 32;
  box.min.z = std::min(box.min.z, std::max(scene.min.z, box.max.z - deepest * width)) - width / 32;

  const DVec3 size = box.max - box.min;
  const DVec3 anchor(box.min.x + size.x / 2, box.min.y + size.y / 2, box.min.z);
  const ShadowView shadow_view{.basis = basis,
                               .anchor = glm::dmat3(basis) * anchor,
                               .scale = DVec3(2, 2, 1) / size,
                               .resolution = request.resolution};
  const auto longer_side = static_cast<float>(width / std::min(size.x, size.y));
  return {shadow_view,
          cells_around(receivers.points(), shadow_view, request.lookup_reach * longer_side)};
}

}  // namespace gnomon::detail
