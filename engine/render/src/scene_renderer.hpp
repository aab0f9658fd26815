#pragma once

#include "gnomon/render/stats.hpp"

#include "light_buffers.hpp"
#include "panorama_map.hpp"
#include "scene_painter.hpp"

namespace gnomon::detail {

/// One frame of a scene: update, cull, shadow maps, and then the passes of ScenePainter.
class SceneRenderer {
 public:
  explicit SceneRenderer(const gpu::Limits& limits)
      : drawables_(limits.anisotropy), shadows_(limits) {}

  void draw(Graph& graph, Node camera, const RenderSettings& settings, Target target,
            PassClock& clock);
  /// Fills in the figures that are about the scene.
  void count(RenderStats& stats) const;

  void limit_uploads(std::optional<std::size_t> bytes) { drawables_.limit_uploads(bytes); }
  ShadowPass& shadows() { return shadows_; }
  DVec3 origin() const { return drawables_.origin(); }

 private:
  Drawables drawables_;
  VisibleModels visible_;
  ActiveLights lights_;
  ShadowPass shadows_;
  LightBuffers light_buffers_;
  PanoramaMap panorama_;
  gpu::StreamBuffer frame_uniforms_;
  ScenePainter painter_;
};

}  // namespace gnomon::detail
