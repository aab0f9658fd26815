#include "frame.hpp"

#include "frame_block.hpp"
#include "passes/ambient_occlusion.hpp"
#include "passes/gbuffer.hpp"
#include "passes/lighting.hpp"
#include "passes/post_processing.hpp"

namespace gnomon::detail {
namespace {

/// Along each side of a pixel.
int samples_of(const RenderSettings& settings) {
  return settings.anti_aliasing == AntiAliasing::ssaa ? 2 : 1;
}

std::pair<CameraView, FramePlan> sync(Device& device, SceneState& scene,
                                      const FrameRequest& request, Size size) {
  const gpu::PassTimer::Scope pass(device.timer, "update");
  const auto sync_scene = [&] {
    return scene.sync(request.camera, request.settings, size, request.target.scale,
                      samples_of(request.settings));
  };
  const CameraView camera = sync_scene();
  request.effects.prepare(request.settings, device.resources);
  const FramePlan plan = scene.plan(request.settings, request.expected);
  return {scene.admitted_models() ? sync_scene() : camera, plan};
}

/// Finds the models and the lamps in view. How far a lamp is seen depends on the exposure.
FrameExposure cull(Device& device, SceneState& scene, ViewState& view, const CameraView& camera,
                   const FramePlan& plan, const RenderSettings& settings) {
  const gpu::PassTimer::Scope pass(device.timer, "culling");
  view.visible.collect(scene.drawables, scene.layers, camera);
  const float ambient_lux =
      device.environments.mean_lux(settings.environment.panorama) * settings.environment.intensity;
  const FrameExposure exposure =
      expose(settings, scene.lights, scene.drawables, camera, ambient_lux);
  scene.lights.cull_lamps(camera, exposure.total, plan.lights);
  return exposure;
}

/// Also binds the frame's uniforms, which depend on the cascades and which custom casters may read.
const gpu::Texture& draw_shadow_maps(Device& device, SceneState& scene, ViewState& view,
                                     const CameraView& camera, const RenderSettings& settings,
                                     FrameExposure exposure) {
  const ShadowPass::Inputs inputs{scene.drawables, view.visible, camera, settings.shadows,
                                  device.cascades_frozen};
  FrameBlock block{.sun_count = static_cast<int>(scene.lights.suns().size())};
  block.set_camera(camera, view.shadows.choose_split_view(inputs), scene.drawables.bounds());
  block.set_shading(settings, exposure);
  block.bind(view.frame_block);
  if (has_shadows(settings)) {
    const gpu::PassTimer::Scope pass(device.timer, "shadows");
    view.shadows.run(inputs, scene.lights, scene.shadow_maps, scene.casters, device.programs);
  } else {
    view.shadows.skip(scene.shadow_maps, scene.casters);
  }
  return scene.shadow_maps.atlas().texture();
}

void list_lights(const Frame& frame, const ActiveLights& lights, ViewState& view,
                 FrameExposure exposure) {
  const gpu::PassTimer::Scope pass(frame.timer, "light lists");
  view.lights.update(lights, view.shadows.maps(), frame.camera, exposure.total, frame.plan.lights);
}

}  // namespace

void draw_frame(Device& device, SceneState& scene, ViewState& view, const FrameRequest& request) {
  const RenderSettings& settings = request.settings;
  const Viewport viewport(request.camera.get<Camera>(), request.target.size);

  const auto [camera, plan] = sync(device, scene, request, viewport.size);
  const gpu::Texture* environment = device.environments.cube_for(settings.environment.panorama);
  const FrameExposure exposure = cull(device, scene, view, camera, plan, settings);
  const Frame frame{device.programs, device.targets, device.timer, plan, camera, view.visible};
  const LightInputs lights{
      view.lights, draw_shadow_maps(device, scene, view, camera, settings, exposure), environment};
  list_lights(frame, scene.lights, view, exposure);

  const GBuffer gbuffer = plan.deferred ? draw_gbuffer(frame) : depth_alone(frame);
  Canvas picture = plan.deferred
                       ? light_gbuffer(frame, gbuffer, draw_ambient_occlusion(frame, gbuffer),
                                       lights, settings.background)
                       : draw_forward(frame, gbuffer, lights);
  if (plan.has_skybox) draw_skybox(frame, picture, gbuffer, lights);
  draw_transparency(frame, picture, gbuffer, lights);

  // Of the passes from here on, the last draws straight into the target.
  const Canvas target(request.target);
  const bool fills_target = viewport.size == request.target.size;
  const bool anti_aliases = plan.anti_aliasing != AntiAliasing::none;
  const Canvas* after_effects = fills_target && !anti_aliases ? &target : nullptr;
  const Canvas* after_tone_mapping = request.effects.display().empty() ? after_effects : nullptr;
  const ShaderInputs inputs{scene.drawables.origin() + DVec3(camera.eye), scene.drawables.time(),
                            Vec2(viewport.size.width, viewport.size.height)};

  picture =
      apply_effects(frame, request.effects.hdr(), inputs, std::move(picture), gbuffer, nullptr);
  picture = tone_map(frame, std::move(picture), settings.bloom, after_tone_mapping);
  picture = apply_effects(frame, request.effects.display(), inputs, std::move(picture), gbuffer,
                          after_effects);
  view.outlines.draw(frame, scene.drawables,
                     request.target.scale * static_cast<float>(samples_of(settings)), picture);
  if (anti_aliases)
    picture = anti_alias(frame, picture, viewport.size, fills_target ? &target : nullptr);
  if (!fills_target) copy_to_viewport(frame, picture, viewport, target);
}

}  // namespace gnomon::detail
