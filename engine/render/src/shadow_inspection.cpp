#include "gnomon/render/shadow_inspection.hpp"

#include <fmt/core.h>

#include "renderer_state.hpp"

namespace gnomon::experimental {

using detail::RendererState;

std::vector<ShadowMapInfo> shadow_maps(const Renderer& renderer) {
  detail::SceneRenderer& scene = RendererState::of(renderer).scene;
  std::vector<ShadowMapInfo> infos;
  for (const detail::ShadowPass::Entry& entry : scene.shadows().maps()) {
    const detail::ShadowView& view = entry.map->view;
    ShadowMapInfo info{.light = entry.light,
                       .index = entry.index,
                       .resolution = view.resolution,
                       .from = entry.map->slice.from,
                       .to = entry.map->slice.to,
                       .texel_size = 2 / (std::min(view.scale.x, view.scale.y) * view.resolution),
                       .redrawn = entry.map->redrawn};
    std::ranges::transform(view.corners(), info.corners.begin(),
                           [&](Vec3 corner) { return scene.origin() + DVec3(corner); });
    infos.push_back(info);
  }
  return infos;
}

void draw_shadow_map(Renderer& renderer, std::size_t map, Target target) {
  RendererState& state = RendererState::of(renderer);
  const detail::ShadowPass& shadows = state.scene.shadows();
  if (map >= shadows.maps().size()) {
    throw Error(fmt::format("there is no shadow map {}: the last frame had {}", map,
                            shadows.maps().size()));
  }
  if (target.size.empty()) return;
  const detail::ShadowPass::Entry& entry = shadows.maps()[map];
  const RenderStats of_scene = state.stats;
  state.run(target, [&](detail::PassClock& /*clock*/) {
    gpu::bind_framebuffer(target.framebuffer, target.size);
    shadows.texture().bind(0);
    state.shadow_preview.draw(0, [&] {
      const detail::ShadowView& view = entry.map->view;
      glUniform4i(0, entry.place.x, entry.place.y, entry.place.page, view.resolution);
      glUniform1i(1, entry.map->valid.empty() ? 1 : 0);
    });
  });
  state.stats = of_scene;
}

void freeze_cascades(Renderer& renderer, bool frozen) {
  RendererState::of(renderer).scene.shadows().freeze(frozen);
}

}  // namespace gnomon::experimental
