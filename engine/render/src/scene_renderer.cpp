#include "scene_renderer.hpp"

#include "frame_uniforms.hpp"

namespace gnomon::detail {

void SceneRenderer::draw(Graph& graph, Node camera, const RenderSettings& settings, Target target,
                         PassClock& clock) {
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);

  const Camera& lens = camera.get<Camera>();
  const WorldTransform placement = camera.world();
  const DVec3 origin = origin_near(placement.position, lens);
  drawables_.sets().configure(settings.gpu_transitions,
                              ScenePainter::sample_size({1, 1}, settings).width);
  drawables_.sync(graph, origin);
  painter_.effects().prepare(
      settings.effects, drawables_.looks(),
      {placement.position, drawables_.time(), Vec2(target.size.width, target.size.height)});
  panorama_.use(settings.environment.panorama);
  clock.lap("update");

  const Box& bounds = drawables_.bounds();
  const CameraView view(lens, placement, origin, ScenePainter::sample_size(target.size, settings),
                        bounds);
  visible_.collect(drawables_, view);
  lights_.collect(graph, origin, view, settings.pipeline);
  const FrameExposure exposure =
      expose(settings, lights_, bounds, panorama_.mean_lux() * settings.environment.intensity);
  lights_.bound_lamps(view, exposure.total);
  clock.lap("culling");

  if (settings.pipeline == Pipeline::deferred && settings.shadows.enabled) {
    shadows_.run({drawables_, visible_, view, settings.shadows}, graph, lights_);
    clock.lap("shadows");
  } else {
    shadows_.skip();
  }

  const Features lighting = light_buffers_.update(lights_, shadows_, view, exposure.total);
  FrameUniforms uniforms{.sun_count = static_cast<std::int32_t>(lights_.suns().size())};
  uniforms.set_camera(view, shadows_.cascade_view(), bounds);
  uniforms.set_look(settings, exposure);
  frame_uniforms_.assign(std::as_bytes(std::span(&uniforms, 1)));
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, frame_uniforms_.id());
  clock.lap("light lists");

  painter_.paint({settings, view, visible_, lighting, clock}, target);
}

void SceneRenderer::count(RenderStats& stats) const {
  stats.models = static_cast<int>(visible_.nodes().size());
  stats.models_waiting = static_cast<int>(drawables_.waiting());
  stats.lights = stats.shadow_lights = stats.shadow_maps = stats.shadow_maps_redrawn = 0;
  for (const PlacedLight& light : lights_.all()) {
    stats.lights += light.in_view ? 1 : 0;
    stats.shadow_lights += light.map_count > 0 ? 1 : 0;
  }
  for (const ShadowPass::Entry& entry : shadows_.maps()) {
    stats.shadow_maps += entry.map->in_use ? 1 : 0;
    stats.shadow_maps_redrawn += entry.map->redrawn ? 1 : 0;
  }
  stats.shadow_bytes = shadows_.texture().bytes();
}

}  // namespace gnomon::detail
