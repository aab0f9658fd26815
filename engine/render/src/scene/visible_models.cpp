#include "scene/visible_models.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace gnomon::detail {

gpu::Region pixels_around(const Drawables& drawables, std::span<const std::uint32_t> indices,
                          const CameraView& view, float margin) {
  Aabb all;
  for (const std::uint32_t index : indices) {
    const DrawnSet* set = drawables.batch_of(index).set();
    if (set != nullptr && !set->is_surface()) return {.size = view.size};  // Sized in pixels.
    all.include(drawables[index].box);
  }
  return pixels_around(all, view, margin);
}

gpu::Region pixels_around(const Aabb& box, const CameraView& view, float margin) {
  if (box.empty()) return {};
  const Vec2 size(view.size.width, view.size.height);
  Aabb seen;
  for (const Vec3 corner : corners_of(box)) {
    const Vec4 clip = view.clip_from_eye() * Vec4(corner - view.eye, 1);
    if (clip.z > clip.w) return {.size = view.size};  // Before the near plane.
    seen.include(Vec3((Vec2(clip) / clip.w + 1.0F) * size / 2.0F, 0));
  }
  const glm::ivec2 first = glm::clamp(glm::floor(Vec2(seen.min) - margin), Vec2(0), size);
  const glm::ivec2 end = glm::clamp(glm::ceil(Vec2(seen.max) + margin), Vec2(0), size);
  return {first, {end.x - first.x, end.y - first.y}};
}

void VisibleModels::collect(const Drawables& drawables, const LayerFilter& layers,
                            const CameraView& view) {
  solid_.clear();
  for (auto* list : {&layered_nodes_, &glass_nodes_, &translucent_nodes_}) list->clear();
  const auto sort_in = [&](std::uint32_t node) {
    if (layers.hides(drawables, node)) return;
    const Features features = drawables.batch_of(node).features();
    if (has_any(features, feature::transmission)) return glass_nodes_.push_back(node);
    if (has_any(features, feature::blended)) return translucent_nodes_.push_back(node);
    if (has_any(features, feature::layered)) layered_nodes_.push_back(node);
    // By the far side, so that floors and walls follow what stands before them.
    solid_.push_back({view.depths_of(drawables[node].box).y - view.near_plane, node});
  };
  drawables.for_each([&](const Aabb& box) { return view.sees(box); }, sort_in);

  append_near_to_far();
  queue_.clear();
  opaque_ = queue_.add_batched(drawables, nodes_);
  layered_ = queue_.add_batched(drawables, layered_nodes_);
  glass_ = add_group(drawables, glass_nodes_, view);

  const auto priority = [&](std::uint32_t node) { return drawables.batch_of(node).priority(); };
  std::ranges::sort(translucent_nodes_, {},
                    [&](std::uint32_t node) { return std::pair(priority(node), node); });
  translucent_.clear();
  for (auto first = translucent_nodes_.begin(); first != translucent_nodes_.end();) {
    const auto end = std::find_if(first, translucent_nodes_.end(), [&](std::uint32_t node) {
      return priority(node) != priority(*first);
    });
    translucent_.push_back(add_group(drawables, {first, end}, view));
    first = end;
  }
  queue_.upload();
}

VisibleModels::Group VisibleModels::add_group(const Drawables& drawables,
                                              std::span<const std::uint32_t> group,
                                              const CameraView& view) {
  nodes_.insert(nodes_.end(), group.begin(), group.end());
  Features features;
  for (const std::uint32_t node : group) features |= drawables.batch_of(node).features();
  return {queue_.add_in_order(drawables, group), pixels_around(drawables, group, view, 2),
          group.size(), features};
}

// A counting sort on the leading bits of the depth, which is four steps for each doubling.
void VisibleModels::append_near_to_far() {
  const auto step = [](const Candidate& candidate) {
    return std::bit_cast<std::uint32_t>(std::abs(candidate.depth)) >> 21;
  };
  std::array<std::uint32_t, 1024> starts{};
  for (const Candidate& candidate : solid_) ++starts[step(candidate)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  nodes_.resize(solid_.size());
  for (const Candidate& candidate : solid_) nodes_[starts[step(candidate)]++] = candidate.node;
}

}  // namespace gnomon::detail
