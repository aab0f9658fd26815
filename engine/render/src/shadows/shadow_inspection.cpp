#include "gnomon/render/shadow_inspection.hpp"

#include <fmt/format.h>

#include "renderer_state.hpp"

namespace gnomon::experimental {

using detail::RendererState;

namespace {

std::span<const detail::ShadowPass::Entry> maps_of(const detail::SceneState* scene) {
  if (scene == nullptr || scene->last_view() == nullptr) return {};
  return scene->last_view()->shadows.maps();
}

}  // namespace

std::vector<ShadowMapInfo> shadow_maps(const Renderer& renderer) {
  const detail::SceneState* scene = RendererState::of(renderer).last_scene();
  std::vector<ShadowMapInfo> infos;
  for (const detail::ShadowPass::Entry& entry : maps_of(scene)) {
    const detail::ShadowView& view = entry.map->view;
    ShadowMapInfo info{.light = entry.light,
                       .index = entry.index,
                       .resolution = view.resolution,
                       .from = entry.map->slice.from,
                       .to = entry.map->slice.to,
                       .texel_size = 2 / (std::min(view.scale.x, view.scale.y) * view.resolution),
                       .redrawn = entry.map->redrawn};
    std::ranges::transform(view.corners(), info.corners.begin(),
                           [&](Vec3 corner) { return scene->drawables.origin() + DVec3(corner); });
    infos.push_back(info);
  }
  return infos;
}

void draw_shadow_map(Renderer& renderer, std::size_t map, Target target) {
  RendererState& state = RendererState::of(renderer);
  const RenderStats of_scene = state.stats;
  state.run(target, [&] {
    const auto maps = maps_of(state.last_scene());
    if (map >= maps.size()) {
      throw Error(
          fmt::format("there is no shadow map {}: the last frame had {}", map, maps.size()));
    }
    if (target.size.empty()) return;
    const detail::ShadowPass::Entry& entry = maps[map];
    gpu::begin_pass({target.framebuffer, target.size});
    state.last_scene()->shadow_maps.atlas().texture().bind(detail::unit_shadow_atlas);
    state.device.programs.shadow_preview.use()
        .set("tile",
             glm::ivec4(entry.place.x, entry.place.y, entry.place.page, entry.map->view.resolution))
        .set("blank", entry.map->valid.empty() ? 1 : 0);
    gpu::draw_screen();
  });
  state.device.render_textures.note_drawn(target);
  state.stats = of_scene;
}

void freeze_cascades(Renderer& renderer, bool frozen) {
  RendererState::of(renderer).device.cascades_frozen = frozen;
}

}  // namespace gnomon::experimental
