#include "scene_state.hpp"

#include <algorithm>

namespace gnomon::detail {

CameraView SceneState::sync(Node camera, const RenderSettings& settings, Size size, float scale,
                            int samples) {
  Graph& graph = drawables.graph();
  const Camera& lens = camera.get<Camera>();
  const DVec3 origin = origin_for(camera, graph);
  device_.resources.arrays().use_gpu(settings.gpu_transitions);
  drawables.sync({.origin = origin,
                  .samples_per_pixel = scale * static_cast<float>(samples),
                  .upload_limit = device_.upload_limit,
                  .holds_back_new_variants = device_.live && drawn_with_.has_value()});
  CameraView view(lens, camera.world(), origin, {size.width * samples, size.height * samples},
                  drawables.bounds());
  view.detail_tolerance = settings.detail_tolerance * static_cast<float>(samples);
  view.point_budget = settings.point_budget;
  drawables.choose_levels(view);
  shadow_maps.invalidate(drawables);
  layers.update(graph, lens.layers);
  lights.collect(graph, origin, view, settings, device_.environments.sun_of(settings));
  return view;
}

FramePlan SceneState::plan(const RenderSettings& settings, SceneFeatures expected) {
  SceneFeatures held{
      lights.features() | lamp_features_under(settings, expected.lights),
      drawables.material_features() | decal_features(drawables.graph()) | expected.materials};
  ProgramRequests requests;
  requests.add_frame(device_.programs, FramePlan(settings, held, device_.live),
                     drawables.primitives().variants());
  admitted_models_ = false;
  if (requests.all_ready() || !device_.live || !drawn_with_) {
    admitted_models_ = drawables.primitives().admit_variants() && drawables.held_back_any();
  } else {
    // Suns cannot wait, since the shaders find them by their places in the list of lights.
    constexpr Features of_lamps = feature::any_lamps | feature::spot_lights;
    held = {
        (held.lights & ~of_lamps) | lamp_features_under(settings, drawn_with_->lights & of_lamps),
        drawn_with_->materials |
            when(has_any(held.materials, feature::see_through | feature::layered),
                 feature::blended)};
  }
  drawn_with_ = held;
  return {settings, held, device_.live};
}

ViewState& SceneState::view_for(Node camera, Target target, std::uint64_t now) {
  const Rect& viewport = camera.get<Camera>().viewport;
  auto found = std::ranges::find_if(views_, [&](const ViewState& view) {
    return view.camera == camera && view.framebuffer == target.framebuffer &&
           view.viewport == viewport;
  });
  // Frozen cascades stay with the view that was drawn last, whichever camera then looks at them.
  if (device_.cascades_frozen) found = views_.begin();
  // A viewport that glides, or a target that is made anew for each size, takes over an old view.
  constexpr int most_views_of_a_camera = 4;
  int count = 0;
  for (auto view = views_.begin(); found == views_.end() && view != views_.end(); ++view) {
    if (view->camera != camera || (view->framebuffer && ++count < most_views_of_a_camera)) continue;
    found = view;
    view->framebuffer = target.framebuffer;
    view->viewport = viewport;
  }
  if (found == views_.end()) {
    views_.emplace_front(camera, target, ++views_made_);
  } else {
    views_.splice(views_.begin(), views_, found);
  }
  views_.front().last_drawn = now;
  last_view_ = views_.front().id;
  return views_.front();
}

void SceneState::retire_views(std::uint64_t oldest) {
  views_.remove_if([&](ViewState& view) {
    if (view.framebuffer && device_.render_textures.ended(*view.framebuffer)) {
      view.framebuffer.reset();
      view.targets = {};
    }
    // The last one outlives its camera and its target, since its shadow maps may still be looked
    // at.
    const bool is_orphan = !view.camera || !view.framebuffer;
    const bool ends = view.last_drawn < oldest || (is_orphan && view.id != last_view_);
    if (ends) shadow_maps.forget_view(view.id);
    return ends;
  });
  if (std::ranges::none_of(views_, [](const ViewState& view) { return view.indirect.has_value(); }))
    indirect.reset();
}

}  // namespace gnomon::detail
