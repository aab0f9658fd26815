#include "shadows/cascade_splits.hpp"

#include <algorithm>

#include "shadows/view_overlap.hpp"

namespace gnomon::detail {
namespace {

/// The share of each slice over which it fades into the next, or into no shadow.
constexpr float fade_share = 0.1F;

DepthRange stable_range(const Aabb& bounds, const CameraView& view) {
  const float diagonal = 2 * glm::length(bounds.half_size());
  // From outside, the distance moves in steps. Inside, or close by, it does not count at all.
  const float gap = bounds.distance_to(view.eye);
  if (gap < diagonal / 16) return {0, diagonal * 17 / 16};
  const float stepped_gap = std::exp2(std::floor(2 * std::log2(gap)) / 2);
  const float secant_to_corner = glm::length(Vec3(view.half_extent, 1));
  return {stepped_gap / secant_to_corner, stepped_gap * std::sqrt(2.0F) + diagonal};
}

DepthRange tight_range(const Drawables& drawables, std::span<const std::uint32_t> visible,
                       const CameraView& view) {
  DepthRange range{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
  for (const std::uint32_t node : visible) {
    const Aabb& box = drawables[node].box;
    const Vec2 depths = view.depths_of(box);
    if (depths.x >= range.from && depths.y <= range.to) continue;
    // Much of a floor lies outside the view, on either side of the depths that are seen.
    const ViewOverlap seen(box, view, view.near_plane,
                           std::min(view.far_plane, depths.y + std::abs(depths.y) / 64));
    for (const Vec3& point : seen.points()) {
      range = {std::min(range.from, view.depth_of(point)),
               std::max(range.to, view.depth_of(point))};
    }
  }
  if (range.from > range.to) return {};
  const float margin = std::max(std::abs(range.to), 1e-12F) / 256;
  return {range.from - std::min(margin, std::abs(range.from) / 16), range.to + margin};
}

float split_depth(DepthRange range, int split, int count, const CameraView& view,
                  const ShadowSettings& settings) {
  if (split <= 0) return range.from;
  if (split == count) return range.to;
  if (std::ssize(settings.splits) == count - 1) {
    const float start = view.perspective ? 0 : range.from;
    return std::max(glm::mix(start, range.to, settings.splits[split - 1]), range.from);
  }
  const float share = static_cast<float>(split) / static_cast<float>(count);
  const float even = glm::mix(range.from, range.to, share);
  if (!view.perspective) return even;
  // Little that is seen is as near as the near plane, so the steps start some way beyond it.
  const float start =
      std::max(range.from, view.near_plane * std::pow(range.to / view.near_plane, 0.3F));
  return glm::mix(even, start * std::pow(range.to / start, share), settings.lambda);
}

}  // namespace

Aabb settled_bounds(const Drawables& drawables) {
  const Aabb& bounds = drawables.bounds();
  const Vec3 size = bounds.max - bounds.min;
  const double step =
      std::exp2(std::floor(std::log2(std::max({size.x, size.y, size.z, 1e-12F})))) / 16;
  const DVec3 origin = drawables.origin();
  // Half a step off, since floors and walls like to lie on round numbers.
  return {(glm::floor((DVec3(bounds.min) + origin) / step - 0.5) + 0.5) * step - origin,
          (glm::ceil((DVec3(bounds.max) + origin) / step - 0.5) + 0.5) * step - origin};
}

DepthRange shadowed_range(const Drawables& drawables, std::span<const std::uint32_t> visible,
                          const CameraView& view, const ShadowSettings& settings) {
  DepthRange range = settings.fit == ShadowFit::stable
                         ? stable_range(settled_bounds(drawables), view)
                         : tight_range(drawables, visible, view);
  range = {std::max(range.from, view.near_plane), std::min(range.to, view.far_plane)};
  range.to += (range.to - range.from) * fade_share / (1 - fade_share);  // Fades beyond the objects.
  if (settings.distance) range.to = *settings.distance;
  return range;
}

CascadeSlice cascade_slice(DepthRange range, int index, int count, const CameraView& view,
                           const ShadowSettings& settings) {
  const auto split = [&](int number) { return split_depth(range, number, count, view, settings); };
  const auto fade_start = [&](int slice) {
    return glm::mix(split(slice + 1), split(slice), fade_share);
  };
  return {index == 0 ? range.from : fade_start(index - 1), fade_start(index), split(index + 1)};
}

}  // namespace gnomon::detail
