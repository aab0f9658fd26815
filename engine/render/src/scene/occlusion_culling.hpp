#pragma once

#include "scene/drawables.hpp"
#include "scene/occlusion_buffer.hpp"

namespace gnomon::detail {

/// Finds the drawables that others hide in this very frame, so that none appears late.
class OcclusionCulling {
 public:
  /// Whether a box is large enough in the picture to be tried as an occluder.
  static bool looms(const Aabb& box, const CameraView& view) {
    return share_of_picture(box, view) > 1e-3F;
  }

  /// Draws the best of `candidates` into the buffer, with a share of the work that the `triangles`
  /// in view would take the GPU. Returns whether it drew any.
  bool draw_occluders(const Drawables& drawables, std::span<const std::uint32_t> candidates,
                      const CameraView& view, std::size_t triangles);
  /// Any thread may ask.
  bool hides(const Drawables& drawables, std::uint32_t index) const {
    // Points and lines are sized in pixels, of which their boxes know nothing.
    return has_any(drawables.primitive_of(index).features, feature::triangles) &&
           buffer_.hides(drawables[index].box);
  }

 private:
  /// Roughly: it takes the box's largest side as facing the camera.
  static float share_of_picture(const Aabb& box, const CameraView& view) {
    const Vec3 half = box.half_size();
    const float spread = view.spread_at(std::max(view.depth_of(box.center()), view.near_plane));
    return std::max({half.x * half.y, half.y * half.z, half.z * half.x}) /
           (spread * spread * view.half_extent.x * view.half_extent.y);
  }

  std::vector<std::pair<float, std::uint32_t>> ranked_;
  OcclusionBuffer buffer_;
};

}  // namespace gnomon::detail
