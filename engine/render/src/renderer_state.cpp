#include "renderer_state.hpp"

#include <algorithm>

namespace gnomon::detail {

RendererState::Session::Session(RendererState& renderer, Target target)
    : renderer_(renderer), target_(target), drawing_(renderer.device.context) {
  renderer.device.timer.restart(renderer.times_gpu);
  renderer.retire();
}

RendererState::Session::~Session() {
  renderer_.device.targets.trim();
  if (!target_.size.empty()) gpu::begin_pass({target_.framebuffer, target_.size});
}

void RendererState::Session::add_to_stats() const {
  renderer_.device.targets.trim();
  RenderStats& total = renderer_.stats;
  const gpu::Counters& now = gpu::counters();
  total.draw_calls += static_cast<int>(now.draw_calls - before_.draw_calls);
  total.triangles += now.triangles - before_.triangles;
  total.uploaded_bytes += now.uploaded_bytes - before_.uploaded_bytes;
  total.interpolated_values += now.interpolated_values - before_.interpolated_values;
  total.programs_linked += static_cast<int>(now.programs_linked - before_.programs_linked);
  total.gl_calls += gpu::gl_calls() - calls_before_;
  total.gpu_bytes = now.bytes;
  total.gpu_objects = now.objects;
  for (const auto& [name, time] : renderer_.device.timer.times()) {
    // Several lists are one pass, so a program that draws no scene does not pile passes up.
    if (total.passes.empty() || total.passes.back().name != name) total.passes.push_back({name});
    total.passes.back().time += time;
  }
}

RendererState::SceneSlot& RendererState::slot_of(Graph& graph) {
  const Node root = graph.handle(Graph::root);
  const auto found = std::ranges::find(scenes_, root, &SceneSlot::root);
  SceneSlot& slot = found != scenes_.end() ? *found : scenes_.emplace_back(SceneSlot{root});
  if (!slot.state) slot.state = std::make_unique<SceneState>(device, graph);
  slot.last_used = scene_draws_;
  return slot;
}

const SceneState* RendererState::last_scene() const {
  const auto found = std::ranges::find(scenes_, last_root_, &SceneSlot::root);
  return last_root_ && found != scenes_.end() ? found->state.get() : nullptr;
}

void RendererState::retire() {
  constexpr std::uint64_t idle_draws = 240;
  const std::uint64_t oldest = scene_draws_ - std::min(scene_draws_, idle_draws - 1);
  device.render_textures.retire();
  scenes_.remove_if([](const SceneSlot& slot) { return !slot.root; });
  for (SceneSlot& slot : scenes_) {
    if (slot.last_used < oldest) slot.state.reset();
    if (slot.state) slot.state->retire_views(oldest);
  }
  device.resources.retire();
  device.environments.retire();
  device.targets.trim();
}

void RendererState::draw(Graph& graph, Node camera, Target target) {
  ++scene_draws_;
  compositor.sweep();
  const Size size = Viewport(camera.get<Camera>(), target.size).size;
  if (size.empty()) return;
  SceneSlot& slot = slot_of(graph);
  SceneState& scene = *slot.state;
  ViewState& view = scene.view_for(camera, target, scene_draws_);
  last_root_ = slot.root;
  if (std::exchange(view.size, size) != size) {  // The old targets go before the new ones come.
    view.targets = {};
    device.targets.trim();
  }
  device.targets.begin(view.targets);
  draw_frame(device, scene, view, {camera, target, settings, effects, slot.expected});
  if (!scene.drawables.held_back_any()) scene.drawables.primitives().unpin_all();
  device.resources.retire();

  stats.models = static_cast<int>(view.visible.nodes().size());
  stats.models_waiting = static_cast<int>(scene.drawables.waiting());
  for (const PlacedLight& light : scene.lights.all()) {
    stats.lights += light.in_view ? 1 : 0;
    stats.shadow_lights += light.map_count > 0 ? 1 : 0;
  }
  for (const ShadowPass::Entry& entry : view.shadows.maps()) {
    stats.shadow_maps += entry.map->in_use ? 1 : 0;
    stats.shadow_maps_redrawn += entry.map->redrawn ? 1 : 0;
  }
  if (view.indirect) stats.indirect_light = view.indirect->stats;
  stats.shadow_bytes =
      scene.shadow_maps.atlas().texture().bytes() + scene.shadow_maps.atlas().tints().bytes();
}

}  // namespace gnomon::detail
