#pragma once

#include "gnomon/render/pick.hpp"

#include "camera_view.hpp"
#include "culling/layer_filter.hpp"
#include "device.hpp"
#include "drawing/draw_queue.hpp"

namespace gnomon::detail {

/// Draws the few pixels around a point with numbers in place of colours, through the same shaders
/// as the picture, so that skins, cut-outs and transitions are picked as they are seen.
class Picker {
 public:
  /// `pixel` counts from the view's top left.
  std::optional<Pick> pick(Device& device, const Drawables& drawables, const LayerFilter& layers,
                           const CameraView& view, Vec2 pixel, float radius);

 private:
  /// A square of the view's pixels, counted from its bottom left.
  struct Patch {
    glm::ivec2 corner;
    int side;
  };
  void find_candidates(const Drawables& drawables, const LayerFilter& layers,
                       const CameraView& view, Patch patch);
  /// Each texel is as surface/marker.frag.glsl writes it: 1 more than the place among the
  /// candidates or else 0, the item of a set, and the bits of the depth.
  std::vector<glm::uvec4> draw(Device& device, const Drawables& drawables, const CameraView& view,
                               Patch patch);

  std::vector<std::uint32_t> candidates_;
  DrawQueue queue_;
  gpu::StreamBuffer frame_block_{"frame block"};
  gpu::TargetPool::Claim targets_;
};

}  // namespace gnomon::detail
