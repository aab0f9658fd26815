#include "scene_renderer.hpp"

namespace gnomon::detail {

CameraView SceneRenderer::update(Graph& graph, Node camera, const RenderSettings& settings,
                                 Size size, float scale, int samples) {
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  const Camera& lens = camera.get<Camera>();
  const WorldTransform placement = camera.world();
  const DVec3 origin = origin_for(camera, graph);
  drawables_.sets().configure(settings.gpu_transitions, scale * static_cast<float>(samples));
  drawables_.sync(graph, origin);
  layers_.update(graph, lens.layers);
  const CameraView view(lens, placement, origin, {size.width * samples, size.height * samples},
                        drawables_.bounds());
  drawables_.choose_levels(view, settings.detail_tolerance * static_cast<float>(samples));
  shadows_.note_changes(drawables_);
  return view;
}

void SceneRenderer::bind(const FrameUniforms& uniforms) {
  frame_uniforms_.assign(std::as_bytes(std::span(&uniforms, 1)));
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, frame_uniforms_.id());
}

void SceneRenderer::draw(Graph& graph, Node camera, const RenderSettings& settings, Target target,
                         PassClock& clock) {
  const Viewport viewport(camera.get<Camera>(), target.size);
  if (viewport.size.empty()) return;
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  const CameraView view = update(graph, camera, settings, viewport.size, target.scale,
                                 ScenePainter::sample_size({1, 1}, settings).width);
  panorama_.use(settings.environment.panorama);
  clock.lap("update");

  const DVec3 origin = drawables_.origin();
  const Aabb& bounds = drawables_.bounds();
  visible_.collect(drawables_, layers_, view);
  lights_.collect(graph, origin, view, settings);
  const FrameExposure exposure = expose(settings, lights_, drawables_, view,
                                        panorama_.mean_lux() * settings.environment.intensity);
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
  bind(uniforms);
  clock.lap("light lists");

  viewports_.paint(camera, {settings, view, drawables_, visible_, lighting, clock}, viewport,
                   target);
}

std::optional<Pick> SceneRenderer::pick(Graph& graph, Node camera, const RenderSettings& settings,
                                        Target target, Vec2 pixel, float radius) {
  constexpr float widest_radius = 256;  // Device pixels, which bounds the read-back.
  const Viewport viewport(camera.get<Camera>(), target.size);
  pixel = pixel * target.scale - Vec2(viewport.corner);
  if (!Rect::from_corners({0, 0}, Vec2(viewport.size.width, viewport.size.height))
           .contains(pixel)) {
    return {};
  }
  const CameraView view = update(graph, camera, settings, viewport.size, target.scale, 1);
  FrameUniforms uniforms{};
  uniforms.set_camera(view, view, drawables_.bounds());
  bind(uniforms);
  return picker_.pick(drawables_, layers_, view, pixel,
                      std::min(radius * target.scale, widest_radius));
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
