#include "scene/visible_models.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace gnomon::detail {

void VisibleModels::collect(const Drawables& drawables, const LayerFilter& layers,
                            const CameraView& view) {
  solid_.clear();
  see_through_.clear();
  drawables.for_each([&](const Aabb& box) { return view.sees(box); },
                     [&](std::uint32_t node) {
                       if (layers.hides(drawables, node)) return;
                       const Aabb& box = drawables[node].box;
                       if (has_any(drawables.batch_of(node).features(), feature::blended)) {
                         see_through_.push_back({view.depth_of(box.center()), node});
                       } else {
                         // By the far side, so that floors and walls follow what stands before
                         // them.
                         solid_.push_back({view.depths_of(box).y - view.near_plane, node});
                       }
                     });

  append_near_to_far();
  std::ranges::sort(see_through_, [](const Candidate& a, const Candidate& b) {
    return a.depth != b.depth ? a.depth > b.depth : a.node < b.node;
  });
  for (const Candidate& candidate : see_through_) nodes_.push_back(candidate.node);

  queue_.clear();
  opaque_ = queue_.add_batched(drawables, nodes().first(solid_.size()));
  blended_ = queue_.add_in_order(drawables, nodes().subspan(solid_.size()));
  queue_.upload();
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
