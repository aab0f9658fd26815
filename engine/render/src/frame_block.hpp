#pragma once

#include "gnomon/gpu/buffer.hpp"

#include "camera_view.hpp"
#include "lights/exposure.hpp"

namespace gnomon::detail {

/// As a target holds it: premultiplied sRGB.
Vec4 stored_color(Color color);

/// The uniform block that all passes of a frame share.
struct FrameBlock {
  using vec2 = Vec2;
  using ivec2 = glm::ivec2;
  using vec3 = Vec3;
  using vec4 = Vec4;
  using mat4 = Mat4;
  using mat3x4 = glm::mat3x4;
#include "shared/frame_block.glsl"

  void set_camera(const CameraView& camera, const CameraView& cascade_view,
                  const Aabb& scene_bounds);
  /// Of a camera that `set_camera` was given.
  void set_jitter(Vec2 pixels) { ndc_origin = -1.0F - pixels * pixel_to_ndc; }
  void set_shading(const RenderSettings& settings, FrameExposure frame_exposure);
  /// Uploads it into `buffer`, and binds that for all programs.
  void bind(gpu::StreamBuffer& buffer) const;
};
static_assert(sizeof(FrameBlock) % sizeof(Vec4) == 0, "std140 pads a block to whole vectors");

}  // namespace gnomon::detail
