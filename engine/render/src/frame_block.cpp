#include "frame_block.hpp"

#include "gnomon/core/internal/channels.hpp"

#include "decals/decals.hpp"
#include "slots.hpp"

namespace gnomon::detail {

Vec4 stored_color(Color color) {
  const Rgba8 bytes = to_rgba8(color);
  return Vec4(bytes.r, bytes.g, bytes.b, 255) / 255.0F * color.a;
}

void FrameBlock::set_camera(const CameraView& camera, const CameraView& cascade_view,
                            const Aabb& scene_bounds) {
  forward = camera.forward;
  right = camera.right * camera.half_extent.x;
  up = camera.up * camera.half_extent.y;
  perspective = camera.perspective ? 1 : 0;
  pixel_to_ndc = 2.0F / Vec2(camera.size.width, camera.size.height);
  set_jitter(camera.jitter);
  pixel_size = camera.half_extent.y * pixel_to_ndc.y;
  decal_tiles_across = decal_tiles_for(camera.size.width);
  scene_depth =
      scene_bounds.empty() ? 1 : std::min(camera.depths_of(scene_bounds).y, camera.far_plane);
  cascade_plane = {cascade_view.forward, cascade_view.depth_of(camera.eye)};

  const float span = camera.far_plane - camera.near_plane;
  depth_error = camera.perspective ? 0 : camera.far_plane * 0x1p-23F;
  const float slope = camera.near_plane / span;
  depth_from_z = camera.perspective ? Vec4(0, camera.near_plane * (1 + slope), 1, slope)
                                    : Vec4(-span, camera.far_plane, 0, 1);
}

void FrameBlock::set_shading(const RenderSettings& settings, FrameExposure frame_exposure) {
  exposure = frame_exposure.total;
  unlit_exposure = frame_exposure.manual;
  view = static_cast<std::int32_t>(settings.view);

  background = Vec4(glm::min(channels_of(settings.background), 1.0F), 1) * settings.background.a;
  background_srgb = stored_color(settings.background);
  fog_color = channels_of(settings.fog.color) * unlit_exposure;
  fog_density = settings.fog.density;

  const Environment& environment = settings.environment;
  ambient = environment.intensity;
  panorama_turn = {std::cos(environment.rotation.radians()),
                   std::sin(environment.rotation.radians())};
  panorama_scale = exposure;
  zenith = channels_of(environment.sky.zenith) * unlit_exposure;
  horizon = channels_of(environment.sky.horizon) * unlit_exposure;
  ground = channels_of(environment.sky.ground) * unlit_exposure;

  // The gradient of environment.glsl, integrated for surfaces that face up, down and sideways.
  const Vec3 upwards = glm::mix(zenith, horizon, 0.1F);
  const Vec3 downwards = glm::mix(ground, horizon, 0.007F);
  const Vec3 sideways =
      (glm::mix(zenith, horizon, 0.307F) + glm::mix(ground, horizon, 0.075F)) / 2.0F;
  sky_irradiance = glm::mat3x4(Vec4(sideways, 0), Vec4((upwards - downwards) / 2.0F, 0),
                               Vec4((upwards + downwards) / 2.0F - sideways, 0));
}

void FrameBlock::bind(gpu::StreamBuffer& buffer) const {
  buffer.assign(std::as_bytes(std::span(this, 1)));
  buffer.buffer().bind_as_uniforms(block_frame, sizeof(FrameBlock));
}

}  // namespace gnomon::detail
