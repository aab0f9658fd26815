#include "shadows/orthographic_splits.hpp"

#include <algorithm>
#include <array>

#include "gnomon/scene/internal/mesh_corners.hpp"

#include "shadows/view_overlap.hpp"

namespace gnomon::detail {
namespace {

/// By how much of the view's radius neighbouring slices overlap.
constexpr float slice_overlap = 1.0F / 32;

void widen(DepthRange& range, float depth) {
  range = {std::min(range.from, depth), std::max(range.to, depth)};
}

constexpr DepthRange no_depths{std::numeric_limits<float>::max(),
                               std::numeric_limits<float>::lowest()};

/// The depths of the part of a box that is in view.
DepthRange seen_depths(const Aabb& box, const CameraView& view) {
  DepthRange range = no_depths;
  const ViewOverlap seen(box.grown(view.half_extent.y / 64), view, view.near_plane, view.far_plane);
  for (const Vec3& point : seen.points()) widen(range, view.depth_of(point));
  return range;
}

/// The same for a triangle. Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974.
DepthRange seen_depths(const std::array<Vec3, 3>& triangle, const CameraView& view) {
  std::array<DVec3, 16> polygon{triangle[0], triangle[1], triangle[2]};
  std::size_t count = 3;
  for (const Vec4& plane : view.planes) {
    const auto whole = polygon;
    const auto room = [&](DVec3 point) { return glm::dot(DVec3(plane), point) + plane.w; };
    for (std::size_t i = 0, corners = std::exchange(count, 0); i < corners && count < 15; ++i) {
      const DVec3 from = whole[i];
      const DVec3 to = whole[(i + 1) % corners];
      if (room(from) >= 0) polygon[count++] = from;
      if ((room(from) >= 0) == (room(to) >= 0)) continue;
      polygon[count++] = glm::mix(from, to, room(from) / (room(from) - room(to)));
    }
  }
  DepthRange range = no_depths;
  for (std::size_t i = 0; i < count; ++i) widen(range, view.depth_of(polygon[i]));
  return range;
}

}  // namespace

DepthRange OrthographicSplits::measure(const Drawables& drawables,
                                       std::span<const std::uint32_t> visible,
                                       const CameraView& view, const ShadowSettings& settings) {
  radius_ = std::max(glm::length(view.half_extent), 1e-15F);
  occupied_.clear();
  for (const std::uint32_t node : visible) {
    const Aabb& box = drawables[node].box;
    const Vec2 depths = view.depths_of(box);
    const DepthRange range =
        depths.y - depths.x <= radius_ ? DepthRange{depths.x, depths.y} : seen_depths(box, view);
    // The box of a terrain says little of where its surface is.
    const Batch& batch = drawables.batch_of(node);
    const bool rigid = !drawables[node].deforms && has_any(batch.features(), feature::triangles) &&
                       !has_any(batch.features(), feature::custom_displacement |
                                                      feature::instance_set | feature::polygon_set);
    if (rigid && range.to - range.from > 4 * radius_) {
      add_triangles(drawables, node, view);
    } else {
      occupied_.push_back(range);
    }
  }

  const float end = settings.distance.value_or(std::numeric_limits<float>::max());
  std::erase_if(occupied_,
                [&](DepthRange range) { return !(range.from <= range.to && range.from < end); });
  std::ranges::sort(occupied_, {}, &DepthRange::from);
  std::size_t merged = 0;
  cut_short_ = false;
  for (DepthRange range : occupied_) {
    const float margin = 2 * slice_overlap * radius_ + std::abs(range.to) * 1e-6F;
    cut_short_ = cut_short_ || range.to + margin > end;
    range = {range.from - margin, std::min(range.to + margin, end)};
    if (merged > 0 && range.from <= occupied_[merged - 1].to) {
      widen(occupied_[merged - 1], range.to);
    } else {
      occupied_[merged++] = range;
    }
  }
  occupied_.resize(merged);
  return occupied_.empty() ? DepthRange() : DepthRange{occupied_.front().from, occupied_.back().to};
}

void OrthographicSplits::add_triangles(const Drawables& drawables, std::uint32_t node,
                                       const CameraView& view) {
  const WorldTransform& world = drawables.graph().world(node);
  const Vec3 offset = world.position - drawables.origin();
  const MeshData& mesh = *drawables.mesh_of(node);
  const auto needs_opening = [&](const Aabb& in_mesh) {
    const Aabb box = in_mesh.transformed(world.axes, offset);
    if (!view.sees(box)) return false;
    const Vec2 depths = view.depths_of(box);
    if (depths.y - depths.x > radius_) return true;
    occupied_.push_back({depths.x, depths.y});
    return false;
  };
  drawables.gpu_mesh_of(node).triangles(mesh).descend(needs_opening, [&](std::uint32_t index) {
    std::array<Vec3, 3> triangle = triangle_of(mesh, index);
    for (Vec3& corner : triangle) corner = world.axes * corner + offset;
    occupied_.push_back(seen_depths(triangle, view));
  });
}

bool OrthographicSplits::cover(float extent, std::span<CascadeSlice> slices) const {
  const float start = occupied_.front().from;
  const float overlap = slice_overlap * radius_;
  std::ranges::fill(slices, CascadeSlice{start, start - overlap, start});
  auto slice = slices.rbegin();
  float covered_from = std::numeric_limits<float>::max();
  for (auto range = occupied_.rbegin(); range != occupied_.rend(); ++range) {
    while (covered_from > range->from) {
      if (slice == slices.rend()) return false;
      const float to = std::min(range->to, covered_from + overlap);
      const float fade = cut_short_ && slice == slices.rbegin() ? extent / 10 : overlap;
      covered_from = to - extent;
      *slice++ = {covered_from, to - fade, to, extent};
    }
  }
  return true;
}

CascadeSlice OrthographicSplits::slice(int index, int count, const ShadowSettings& settings) const {
  // A stable slice's depth comes in few sizes, since the size of its texels follows from it.
  const bool stable = settings.fit == ShadowFit::stable;
  std::array<CascadeSlice, max_cascades> slices;
  float extent = stable ? radius_ : radius_ / 8;
  while (!cover(extent, std::span(slices).first(count)) && std::isfinite(extent)) {
    extent *= stable ? 2 : 1.25F;
  }
  return slices.at(index);
}

}  // namespace gnomon::detail
