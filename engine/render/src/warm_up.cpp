// Uploads and links ahead of play.

#include <algorithm>

#include "renderer_state.hpp"

namespace gnomon::detail {
namespace {

using Clock = std::chrono::steady_clock;

}  // namespace

float RendererState::warm_up(Graph& graph, const WarmUpOptions& options) {
  ProgramRequests::Deadline deadline;
  if (options.time_limit) {
    deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                  std::min(*options.time_limit, Seconds(1e6)));
  }
  SceneSlot& slot = slot_of(graph);
  SceneState& scene = *slot.state;
  Primitives& primitives = scene.drawables.primitives();

  int models = 0;
  int uploaded = 0;
  bool started_any = false;
  const auto add = [&](const Model& model, const DrawnSet* set, const Treatment& treatment = {}) {
    if (!model.mesh || model.mesh->positions.empty()) return;
    ++models;
    const bool is_new = !primitives.has(model, set, treatment);
    if (is_new && std::exchange(started_any, true) && deadline && Clock::now() > *deadline) return;
    primitives.pin(model, set, treatment);
    ++uploaded;
  };
  for_each_distinct<Model>(graph, [&](const Model& model) { add(model, nullptr); });
  primitives.treatments.update(graph, scene.drawables.origin());
  PoolOf<Model>& pool = graph.pool<Model>();
  for (const std::uint32_t node : primitives.treatments.nodes()) {
    if (const Model* model = pool.of_node(node); model != nullptr && model->mesh)
      add(*model, nullptr, primitives.treatments.of_model(node, *model->mesh));
  }
  scene.drawables.sets().for_each_model(graph, add);
  for (const Model& model : options.models) add(model, nullptr);
  if (uploaded < models) return 0.5F * static_cast<float>(uploaded) / static_cast<float>(models);

  slot.expected.materials |= primitives.features() & planned_material_features;
  slot.expected.materials |= decal_features(graph) | when(options.decals, feature::decals);
  for (const Light& light : options.lights) slot.expected.lights |= lamp_features(light, true);
  scene.lights.collect(graph, DVec3(0), CameraView(), settings,
                       device.environments.sun_of(settings));
  const FramePlan plan(
      settings,
      {scene.lights.features() | lamp_features_under(settings, slot.expected.lights),
       slot.expected.materials},
      device.live);
  device.environments.cube_for(device.environments.light_of(settings));
  if (plan.has_skybox) device.environments.cube_for(settings.environment.panorama);
  effects.prepare(settings, device.resources);

  ProgramRequests requests(!deadline, deadline);
  requests.add_frame(device.programs, plan, primitives.variants());
  effects.request(requests, device.programs, plan);
  if (graph.pool<Outline>().slot_count() > 0)
    Outlines::request(requests, device.programs, primitives.variants());
  requests.add(device.programs.copy);
  const auto request = [&](gpu::ProgramVariants& program, gpu::Variant variant) {
    requests.add(program, variant);
  };
  device.resources.arrays().for_each_program(request);
  compositor.for_each_program(request);
  return 0.5F + 0.5F * requests.progress();
}

}  // namespace gnomon::detail
