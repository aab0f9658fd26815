#pragma once

#include "culling/occlusion_buffer.hpp"
#include "scene/drawables.hpp"

namespace gnomon::detail {

/// Finds the drawables that others hide in this very frame, so that none appears late.
class OcclusionCulling {
 public:
  /// A box is tried as an occluder if its diagonal is so much of the picture's height.
  static constexpr float least_size = 0.1F;

  /// Draws those `large` ones that hide the most for their triangles into the buffer, with a share
  /// of the work that all `in_view` would take the GPU. Returns whether it drew any.
  bool draw_occluders(const Drawables& drawables, const CameraView& view,
                      std::span<const std::uint32_t> large, std::span<const std::uint32_t> in_view);
  /// Any thread may ask.
  bool hides(const Drawables& drawables, std::uint32_t index) const {
    // Points and lines are sized in pixels, of which their boxes know nothing.
    return has_any(drawables.primitive_of(index).features, feature::triangles) &&
           buffer_.hides(drawables[index].box);
  }

 private:
  std::vector<std::pair<float, std::uint32_t>> ranked_;
  OcclusionBuffer buffer_;
};

}  // namespace gnomon::detail
