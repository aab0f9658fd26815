#pragma once

#include "gnomon/render/stats.hpp"

#include "frame_uniforms.hpp"
#include "light_buffers.hpp"
#include "panorama_map.hpp"
#include "picker.hpp"
#include "viewports.hpp"

namespace gnomon::detail {

/// One frame of a scene: update, cull, shadow maps, and then the passes of ScenePainter.
class SceneRenderer {
 public:
  explicit SceneRenderer(const gpu::Limits& limits)
      : drawables_(limits.anisotropy), shadows_(limits) {}

  void draw(Graph& graph, Node camera, const RenderSettings& settings, Target target,
            PassClock& clock);
  std::optional<Pick> pick(Graph& graph, Node camera, const RenderSettings& settings, Target target,
                           Vec2 pixel, float radius);
  /// Fills in the figures that are about the scene.
  void count(RenderStats& stats) const;

  void set_upload_limit(std::optional<std::size_t> bytes) { drawables_.set_upload_limit(bytes); }
  ShadowPass& shadows() { return shadows_; }
  DVec3 origin() const { return drawables_.origin(); }

 private:
  /// Brings the drawables up to date for a camera whose viewport has this size, and returns its
  /// view, with `samples` along each side of a pixel. `scale` is the target's.
  CameraView update(Graph& graph, Node camera, const RenderSettings& settings, Size size,
                    float scale, int samples);
  void bind(const FrameUniforms& uniforms);

  Drawables drawables_;
  LayerFilter layers_;
  VisibleModels visible_;
  ActiveLights lights_;
  ShadowPass shadows_;
  LightBuffers light_buffers_;
  PanoramaMap panorama_;
  gpu::StreamBuffer frame_uniforms_;
  Viewports viewports_;
  Picker picker_;
};

}  // namespace gnomon::detail
