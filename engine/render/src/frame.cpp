#include "frame.hpp"

#include "frame_block.hpp"
#include "passes/ambient_occlusion.hpp"
#include "passes/eye_dome.hpp"
#include "passes/gbuffer.hpp"
#include "passes/lighting.hpp"
#include "passes/post_processing.hpp"
#include "passes/reflections.hpp"
#include "passes/transparency.hpp"

namespace gnomon::detail {
namespace {

/// Along each side of a pixel.
int samples_of(const RenderSettings& settings) {
  return settings.anti_aliasing == AntiAliasing::ssaa ? 2 : 1;
}

/// Of the scene's picture, once it is anti-aliased.
Size scaled_size(Size viewport, float scale) {
  const auto side = [&](int pixels) {
    return std::max(1, static_cast<int>(std::lround(pixels * scale)));
  };
  return {side(viewport.width), side(viewport.height)};
}

std::pair<CameraView, FramePlan> sync(Device& device, SceneState& scene,
                                      const FrameRequest& request, Size size) {
  const gpu::PassTimer::Scope pass(device.timer, "update");
  const auto sync_scene = [&] {
    return scene.sync(request.camera, request.settings, size,
                      request.target.scale * request.settings.render_scale,
                      samples_of(request.settings));
  };
  const CameraView camera = sync_scene();
  request.effects.prepare(request.settings, device.resources);
  const FramePlan plan = scene.plan(request.settings, request.expected);
  return {scene.admitted_models() ? sync_scene() : camera, plan};
}

void list_decals(Device& device, SceneState& scene, const CameraView& camera,
                 const FramePlan& plan) {
  if (!has_any(plan.gbuffer, feature::decals)) return;
  const gpu::PassTimer::Scope pass(device.timer, "decal lists");
  if (!scene.decals) scene.decals.emplace();
  scene.decals->update(scene.drawables, scene.layers, camera, device.resources.textures(),
                       device.programs);
}

/// Finds the models and the lamps in view. How far a lamp is seen depends on the exposure.
FrameExposure cull(Device& device, SceneState& scene, ViewState& view, const CameraView& camera,
                   const FramePlan& plan, const RenderSettings& settings) {
  const gpu::PassTimer::Scope pass(device.timer, "culling");
  view.visible.collect(scene.drawables, scene.layers, camera);
  const float ambient_lux = device.environments.mean_lux(device.environments.light_of(settings)) *
                            settings.environment.intensity;
  const FrameExposure exposure =
      expose(settings, scene.lights, scene.drawables, camera, ambient_lux);
  scene.lights.cull_lamps(camera, exposure.total, plan.lights);
  return exposure;
}

/// Returns the exposure with which the light that bounces does not wash the picture out.
FrameExposure update_probes(Device& device, SceneState& scene, ViewState& view,
                            const CameraView& camera, const FrameRequest& request,
                            FrameExposure exposure) {
  const RenderSettings& settings = request.settings;
  if (!has_indirect_light(settings)) {
    view.indirect.reset();
    return exposure;
  }
  const gpu::PassTimer::Scope pass(device.timer, "probes");
  if (!scene.indirect) scene.indirect.emplace();
  if (!view.indirect) view.indirect.emplace();
  scene.indirect->lighting.assign(scene.lights, settings.environment,
                                  device.environments.small(device.environments.light_of(settings)),
                                  exposure);
  scene.indirect->update({scene.drawables,
                          scene.layers,
                          {camera, request.camera.get<Camera>().layers, device.live},
                          static_cast<std::size_t>(settings.indirect_budget_mib) << 20,
                          device.live},
                         *view.indirect, device.programs.fade_probes);
  return allow_for_bounce(settings, exposure, view.indirect->shown.mean_lux());
}

/// Also makes and binds the frame's uniforms, which depend on the cascades and which custom casters
/// may read.
FrameBlock draw_shadow_maps(Device& device, SceneState& scene, ViewState& view, const Frame& frame,
                            const RenderSettings& settings, FrameExposure exposure) {
  const ShadowPass::Inputs inputs{scene.drawables, view.visible, frame.camera, settings.shadows,
                                  device.cascades_frozen};
  FrameBlock block{.sun_count = static_cast<int>(scene.lights.suns().size())};
  block.set_camera(frame.camera, view.shadows.choose_split_view(inputs), scene.drawables.bounds());
  block.set_shading(settings, exposure);
  if (view.indirect)
    view.indirect->shown.describe(scene.drawables.origin() + DVec3(frame.camera.eye), block);
  block.bind(view.frame_block);
  if (has_shadows(settings)) {
    const gpu::PassTimer::Scope pass(device.timer, "shadows");
    scene.shadow_maps.keep_tints(has_any(frame.plan.shading, feature::tinted_shadows));
    view.shadows.run(inputs, scene.lights, scene.shadow_maps, scene.casters, device.programs);
  } else {
    view.shadows.skip(scene.shadow_maps, scene.casters);
  }
  return block;
}

void list_lamps(const Frame& frame, const ActiveLights& lights, ViewState& view,
                FrameExposure exposure) {
  if (!has_any(frame.plan.lights, feature::any_lamps)) return view.lights.skip_lamps();
  const gpu::PassTimer::Scope pass(frame.timer, "light lists");
  view.lights.list_lamps(lights, frame.camera, exposure.total, frame.programs.light_clusters);
}

struct Picture {
  ColorTarget colors;
  GBuffer gbuffer;
};

/// All that is drawn anew for each jitter of the camera. Its last pass draws into `target`, if
/// given.
Picture draw_picture(const Frame& frame, const SceneState& scene, ViewState& view,
                     const FrameRequest& request, const LightInputs& lights,
                     const gpu::Texture* skybox, const ColorTarget* target) {
  const RenderSettings& settings = request.settings;
  GBuffer gbuffer = frame.plan.deferred ? draw_gbuffer(frame) : depth_alone(frame);
  AmbientBuffers ambient{draw_ambient_occlusion(frame, gbuffer)};
  gather_indirect_light(frame, gbuffer, lights, ambient);
  ColorTarget picture = frame.plan.deferred
                            ? light_gbuffer(frame, gbuffer, ambient, lights, settings.background)
                            : draw_forward(frame, gbuffer, lights);
  if (frame.plan.has_skybox) draw_skybox(frame, picture, gbuffer, lights, skybox);
  draw_reflections(frame, scene.drawables, scene.decals ? scene.decals->glossy_bounds() : Aabb(),
                   picture, gbuffer, ambient, lights);
  if (frame.plan.deferred) draw_layered(frame, picture, gbuffer, ambient, lights);
  const auto samples = static_cast<float>(samples_of(settings));
  const float samples_per_pixel = request.target.scale * settings.render_scale * samples;
  draw_eye_dome(frame, picture, gbuffer, samples_per_pixel);
  draw_transparency(frame, picture, gbuffer, lights);

  const ShaderInputs inputs{scene.drawables.origin() + DVec3(frame.camera.eye),
                            scene.drawables.time(),
                            Vec2(frame.camera.size.width, frame.camera.size.height) / samples};
  picture =
      apply_effects(frame, request.effects.hdr(), inputs, std::move(picture), gbuffer, nullptr);
  picture = tone_map(frame, std::move(picture), settings, view.exposure,
                     request.effects.display().empty() ? target : nullptr);
  picture =
      apply_effects(frame, request.effects.display(), inputs, std::move(picture), gbuffer, target);
  view.outlines.draw(frame, scene.drawables, samples_per_pixel, picture);
  return {std::move(picture), std::move(gbuffer)};
}

}  // namespace

void draw_frame(Device& device, SceneState& scene, ViewState& view, const FrameRequest& request) {
  const RenderSettings& settings = request.settings;
  const Viewport viewport(request.camera.get<Camera>(), request.target.size);
  const Size size = scaled_size(viewport.size, settings.render_scale);

  auto [camera, plan] = sync(device, scene, request, size);
  EnvironmentMaps& panoramas = device.environments;
  const gpu::Texture* environment = panoramas.cube_for(panoramas.light_of(settings));
  const gpu::Texture* skybox =
      plan.has_skybox ? panoramas.cube_for(settings.environment.panorama) : nullptr;
  list_decals(device, scene, camera, plan);
  const FrameExposure exposure = update_probes(device, scene, view, camera, request,
                                               cull(device, scene, view, camera, plan, settings));
  if (!plan.adapts_exposure) view.exposure = {};
  const Frame frame{device.programs, device.targets, device.timer, plan, camera, view.visible};
  list_lamps(frame, scene.lights, view, exposure);
  FrameBlock block = draw_shadow_maps(device, scene, view, frame, settings, exposure);
  view.lights.update(scene.lights, view.shadows.maps(), scene.shadow_maps.atlas().page_size(),
                     camera.eye, exposure.total);
  const LightInputs lights{view.lights, scene.shadow_maps.atlas(), environment,
                           view.indirect ? &view.indirect->shown : nullptr};

  // The last pass draws straight into the target, where it can.
  const ColorTarget target(request.target);
  const ColorTarget* direct = size == request.target.size ? &target : nullptr;
  const auto draw = [&](const ColorTarget* into) {
    return draw_picture(frame, scene, view, request, lights, skybox, into);
  };
  if (!plan.keeps_history) view.history.reset();
  ColorTarget picture;
  if (plan.anti_aliasing == AntiAliasing::none) {
    picture = draw(direct).colors;
  } else if (plan.anti_aliasing != AntiAliasing::taa) {
    picture = anti_alias(frame, draw(nullptr).colors, size, direct);
  } else if (plan.keeps_history) {
    if (!view.history) view.history.emplace();
    view.history->begin_frame(camera, scene.drawables.origin(), block);
    block.bind(view.frame_block);
    const Picture jittered = draw(nullptr);
    picture = encode(
        frame, view.history->resolve(frame, scene.drawables, jittered.colors, jittered.gbuffer),
        direct);
  } else {
    ColorTarget mean;
    for (int i = 0; i < jitter_count; ++i) {
      block.set_jitter(camera.jitter = jitter_of(i));
      block.bind(view.frame_block);
      accumulate(frame, draw(nullptr).colors, mean);
    }
    picture = encode(frame, *mean.texture, direct);
  }
  if (direct == nullptr) copy_to_viewport(frame, picture, viewport, target);
}

}  // namespace gnomon::detail
