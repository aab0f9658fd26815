#pragma once

#include "camera_view.hpp"
#include "exposure.hpp"

namespace gnomon::detail {

/// As a target holds it: premultiplied sRGB.
Vec4 stored_color(Color color);

/// Mirrors the block in common/frame.glsl, which explains the fields.
struct FrameUniforms {
  Vec3 forward;
  float perspective;
  Vec3 right;
  float pixel_size;
  Vec3 up;
  float scene_depth;
  Vec4 depth_from_z;
  Vec4 cascade_plane;
  Vec2 pixel_to_ndc;
  std::int32_t tiles_across;
  std::int32_t sun_count;
  Vec4 background;
  Vec4 background_srgb;
  Vec3 zenith;
  float exposure;
  Vec3 horizon;
  float ambient;
  Vec3 ground;
  float fog_density;
  Vec3 fog_color;
  float unlit_exposure;
  std::array<Vec4, 3> sky_irradiance;
  Vec2 panorama_turn;
  float panorama_scale;
  std::int32_t view;
  Vec4 depth_error;

  void set_camera(const CameraView& camera, const CameraView& cascade_view,
                  const Aabb& scene_bounds);
  void set_look(const RenderSettings& settings, FrameExposure frame_exposure);
};

}  // namespace gnomon::detail
