#pragma once

#include "gnomon/gpu/framebuffer.hpp"

#include "camera_view.hpp"
#include "culling/layer_filter.hpp"
#include "culling/occlusion_culling.hpp"
#include "drawing/draw_queue.hpp"

namespace gnomon::detail {

/// The pixels, from the bottom left, that are within `margin` of any of the drawables.
gpu::Region pixels_around(const Drawables& drawables, std::span<const std::uint32_t> indices,
                          const CameraView& view, float margin);
gpu::Region pixels_around(const Aabb& box, const CameraView& view, float margin);

/// The models in the camera's view, queued for the passes that draw them.
class VisibleModels {
 public:
  /// Some that are seen through.
  struct Group {
    DrawQueue::Range calls;
    gpu::Region pixels;
    std::size_t count = 0;
    Features features;  ///< That any of them has.
  };

  void collect(const Drawables& drawables, const LayerFilter& layers, const CameraView& view);

  /// All in the view, also those that are hidden and not queued. The nearer come first.
  std::span<const std::uint32_t> nodes() const { return nodes_; }
  const DrawQueue& queue() const { return queue_; }
  DrawQueue::Range opaque() const { return opaque_; }  ///< Roughly near to far.
  /// Those of the opaque ones that have more than the G-buffer holds.
  DrawQueue::Range layered() const { return layered_; }
  bool has_layered() const { return !layered_nodes_.empty(); }
  const Group& glass() const { return glass_; }
  /// One group for each priority, from the lowest, in the order of the nodes.
  std::span<const Group> translucent() const { return translucent_; }

 private:
  /// Opaque ones are sorted by so many steps of distance. The others follow.
  enum Rank : std::uint16_t {
    distance_steps = 1024,
    glass_rank = distance_steps,
    translucent_rank,
    hidden_rank
  };
  enum class Bulk : std::uint8_t { slight, occluder };
  /// Where each rank's nodes end.
  using RankEnds = std::array<std::uint32_t, hidden_rank + 1>;

  void rank_by_distance(const Drawables& drawables, const CameraView& view);
  void rank_hidden(const Drawables& drawables);
  RankEnds sort_by_rank(std::vector<std::uint32_t>& nodes) const;
  void fill_queue(const Drawables& drawables, std::span<const std::uint32_t> nodes,
                  const RankEnds& ends, const CameraView& view);
  Group add_group(const Drawables& drawables, std::span<const std::uint32_t> group,
                  const CameraView& view);

  std::vector<std::uint32_t> in_view_;  // By rising index,
  std::vector<Rank> ranks_;             // and the rank of each.
  std::vector<Bulk> bulks_;             // Likewise.
  std::vector<std::uint32_t> large_;
  std::vector<std::uint32_t> nodes_;
  std::vector<std::uint32_t> hidden_last_;
  std::vector<std::uint32_t> layered_nodes_;
  std::vector<std::uint32_t> translucent_nodes_;
  OcclusionCulling occlusion_;
  DrawQueue queue_;
  DrawQueue::Range opaque_;
  DrawQueue::Range layered_;
  Group glass_;
  std::vector<Group> translucent_;
};

}  // namespace gnomon::detail
