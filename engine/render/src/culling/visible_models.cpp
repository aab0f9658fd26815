#include "culling/visible_models.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "parallel_chunks.hpp"

namespace gnomon::detail {
namespace {

constexpr std::size_t nodes_in_a_chunk = 2048;

/// The eye on a grid that is fine enough to sort by. The order then seldom changes as the camera
/// moves, and never as it turns, so its upload can mostly be left out.
Vec3 sorting_eye(Vec3 eye, const Aabb& scene) {
  const float gap = scene.distance_to(eye);
  const float fine = std::max({gap / 4, glm::length(scene.half_size()) / 256, 1e-18F});
  const float cell = std::exp2(std::floor(std::log2(fine)));
  return glm::round(eye / cell) * cell;
}

}  // namespace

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
  in_view_.clear();
  drawables.for_each([&](const Aabb& box) { return view.sees(box); },
                     [&](const Aabb& box) { return view.sees_all_of(box); },
                     [&](std::uint32_t node) {
                       if (!layers.hides(drawables, node)) in_view_.push_back(node);
                     });
  rank_by_distance(drawables, view);
  const RankEnds ends = sort_by_rank(nodes_);
  if (!occlusion_.draw_occluders(drawables, view, large_, in_view_))
    return fill_queue(drawables, nodes_, ends, view);
  rank_hidden(drawables);
  const RankEnds unhidden_ends = sort_by_rank(hidden_last_);
  fill_queue(drawables, hidden_last_, unhidden_ends, view);
}

// By the far side, so that floors and walls follow what stands before them. The leading bits of a
// float give four steps for each doubling of the distance.
void VisibleModels::rank_by_distance(const Drawables& drawables, const CameraView& view) {
  ranks_.resize(in_view_.size());
  bulks_.resize(in_view_.size());
  large_.clear();
  if (in_view_.empty()) return;
  const Vec3 eye = sorting_eye(view.eye, drawables.bounds());
  const float least_size = OcclusionCulling::least_size * 2 * view.half_extent.y;
  const bool all_opaque = !has_any(drawables.material_features(), feature::see_through);
  const auto squared = [](auto length) { return glm::dot(length, length); };
  for_each_chunk(in_view_.size(), nodes_in_a_chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Aabb& box = drawables[in_view_[i]].box;
      const float farthest = view.perspective ? squared(glm::max(eye - box.min, box.max - eye))
                                              : squared(view.depths_of(box).y - view.near_plane);
      ranks_[i] = static_cast<Rank>(
          std::min(std::bit_cast<std::uint32_t>(farthest) >> 22, distance_steps - 1U));
      const bool is_large =
          squared(box.max - box.min) > squared(least_size) * view.spread_at(farthest);
      bulks_[i] = is_large ? Bulk::occluder : Bulk::slight;
      if (all_opaque) continue;
      const Features features = drawables.primitive_of(in_view_[i]).features;
      if (has_any(features, feature::blended)) ranks_[i] = translucent_rank;
      if (has_any(features, feature::transmission)) ranks_[i] = glass_rank;
    }
  });
  for (auto next = bulks_.begin();
       (next = std::find(next, bulks_.end(), Bulk::occluder)) != bulks_.end(); ++next)
    large_.push_back(in_view_[next - bulks_.begin()]);
}

void VisibleModels::rank_hidden(const Drawables& drawables) {
  for_each_chunk(in_view_.size(), nodes_in_a_chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (occlusion_.hides(drawables, in_view_[i])) ranks_[i] = hidden_rank;
    }
  });
}

// A counting sort.
VisibleModels::RankEnds VisibleModels::sort_by_rank(std::vector<std::uint32_t>& nodes) const {
  RankEnds places{};
  for (const Rank rank : ranks_) ++places[rank];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  nodes.resize(in_view_.size());
  for (std::size_t i = 0; i < in_view_.size(); ++i) nodes[places[ranks_[i]]++] = in_view_[i];
  return places;
}

void VisibleModels::fill_queue(const Drawables& drawables, std::span<const std::uint32_t> nodes,
                               const RankEnds& ends, const CameraView& view) {
  const auto opaque = nodes.first(ends[glass_rank - 1]);
  layered_nodes_.clear();
  if (has_any(drawables.material_features(), feature::layered)) {
    std::ranges::copy_if(opaque, std::back_inserter(layered_nodes_), [&](std::uint32_t node) {
      return has_any(drawables.primitive_of(node).features, feature::layered);
    });
  }
  queue_.clear();
  opaque_ = queue_.add_batched(drawables, opaque);
  layered_ = queue_.add_batched(drawables, layered_nodes_);
  glass_ = add_group(drawables, nodes.first(ends[glass_rank]).subspan(opaque.size()), view);

  translucent_nodes_.assign(nodes.begin() + ends[glass_rank],
                            nodes.begin() + ends[translucent_rank]);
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
  Features features;
  for (const std::uint32_t node : group) features |= drawables.batch_of(node).features();
  return {queue_.add_in_order(drawables, group), pixels_around(drawables, group, view, 2),
          group.size(), features};
}

}  // namespace gnomon::detail
