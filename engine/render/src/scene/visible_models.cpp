#include "scene/visible_models.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

#include "parallel_chunks.hpp"

namespace gnomon::detail {
namespace {

constexpr std::size_t candidates_in_a_chunk = 2048;

/// The eye on a grid that is fine enough to sort by. The order then seldom changes as the camera
/// moves, and never as it turns, so its upload can mostly be left out.
Vec3 sorting_eye(Vec3 eye, const Aabb& scene) {
  const float gap = glm::distance(eye, glm::clamp(eye, scene.min, scene.max));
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
  candidates_.clear();
  drawables.for_each([&](const Aabb& box) { return view.sees(box); },
                     [&](const Aabb& box) { return view.sees_all_of(box); },
                     [&](std::uint32_t node) {
                       if (!layers.hides(drawables, node)) candidates_.push_back({node});
                     });
  const std::size_t triangles = rank_candidates(drawables, view);
  const RankEnds ends = sort_unhidden(nodes_);
  if (!mark_hidden(drawables, view, triangles)) return fill_queue(drawables, nodes_, ends, view);
  const RankEnds unhidden_ends = sort_unhidden(unhidden_nodes_);
  fill_queue(drawables, unhidden_nodes_, unhidden_ends, view);
}

// Returns how many triangles they have.
std::size_t VisibleModels::rank_candidates(const Drawables& drawables, const CameraView& view) {
  const Vec3 eye = candidates_.empty() ? view.eye : sorting_eye(view.eye, drawables.bounds());
  // By the far side, so that floors and walls follow what stands before them. The leading bits of
  // a float are four steps for each doubling.
  const auto step_of = [&](const Aabb& box) {
    const float distance = view.perspective ? glm::length(glm::max(eye - box.min, box.max - eye))
                                            : view.depths_of(box).y - view.near_plane;
    return static_cast<Rank>(std::bit_cast<std::uint32_t>(std::abs(distance)) >> 21);
  };
  std::atomic<std::size_t> triangles = 0;
  for_each_chunk(
      candidates_.size(), candidates_in_a_chunk, [&](std::size_t begin, std::size_t end) {
        std::size_t sum = 0;
        for (Candidate& candidate : std::span(candidates_).subspan(begin, end - begin)) {
          const Primitive& primitive = drawables.primitive_of(candidate.node);
          const Aabb& box = drawables[candidate.node].box;
          candidate.rank = !has_any(primitive.features, feature::see_through)   ? step_of(box)
                           : has_any(primitive.features, feature::transmission) ? glass_rank
                                                                                : translucent_rank;
          candidate.looms = OcclusionCulling::looms(box, view);
          sum += primitive.triangles;
        }
        triangles += sum;
      });
  return triangles;
}

// Returns whether any may be.
bool VisibleModels::mark_hidden(const Drawables& drawables, const CameraView& view,
                                std::size_t triangles) {
  looming_nodes_.clear();
  for (const Candidate& candidate : candidates_) {
    if (candidate.looms) looming_nodes_.push_back(candidate.node);
  }
  if (candidates_.size() < 2 ||
      !occlusion_.draw_occluders(drawables, looming_nodes_, view, triangles))
    return false;
  for_each_chunk(candidates_.size(), candidates_in_a_chunk,
                 [&](std::size_t begin, std::size_t end) {
                   for (Candidate& candidate : std::span(candidates_).subspan(begin, end - begin))
                     candidate.hidden = occlusion_.hides(drawables, candidate.node);
                 });
  return true;
}

// A counting sort.
VisibleModels::RankEnds VisibleModels::sort_unhidden(std::vector<std::uint32_t>& nodes) const {
  RankEnds places{};
  for (const Candidate& candidate : candidates_) places[candidate.rank] += candidate.hidden ? 0 : 1;
  nodes.resize(std::reduce(places.begin(), places.end()));
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  for (const Candidate& candidate : candidates_) {
    if (!candidate.hidden) nodes[places[candidate.rank]++] = candidate.node;
  }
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

  translucent_nodes_.assign(nodes.begin() + ends[glass_rank], nodes.end());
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
