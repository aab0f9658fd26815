#pragma once

#include "scene/layer_filter.hpp"
#include "scene/occlusion_buffer.hpp"

namespace gnomon::detail {

/// Finds the drawables that others hide in this very frame, so that none appears late.
class OcclusionCulling {
 public:
  /// Draws the models that hide the most for their triangles into the buffer, with a share of the
  /// work that those `in_view` would take the GPU. Returns whether it drew any.
  bool draw_occluders(const Drawables& drawables, const LayerFilter& layers, const CameraView& view,
                      std::span<const std::uint32_t> in_view);
  /// Any thread may ask.
  bool hides(const Drawables& drawables, std::uint32_t index) const {
    // Points and lines are sized in pixels, of which their boxes know nothing.
    return has_any(drawables.primitive_of(index).features, feature::triangles) &&
           buffer_.hides(drawables[index].box);
  }

 private:
  void rank_occluders(const Drawables& drawables, const LayerFilter& layers,
                      const CameraView& view);

  std::vector<std::pair<float, std::uint32_t>> ranked_;
  OcclusionBuffer buffer_;
};

}  // namespace gnomon::detail
