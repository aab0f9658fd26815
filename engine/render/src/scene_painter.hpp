#pragma once

#include "gnomon/render/settings.hpp"

#include "ambient_occlusion.hpp"
#include "developer.hpp"
#include "effect_chain.hpp"
#include "gbuffer.hpp"
#include "outline_pass.hpp"
#include "pass_clock.hpp"

namespace gnomon::detail {

/// The passes from visible models to a finished picture, in either pipeline. The frame's uniforms,
/// lights and shadow maps must be bound.
class ScenePainter {
 public:
  struct Frame {
    const RenderSettings& settings;
    const CameraView& view;
    Drawables& drawables;
    const VisibleModels& visible;
    Features lighting;  ///< What the lights need.
    PassClock& clock;
  };

  /// The size to draw the scene at for a target of this size.
  static Size sample_size(Size target, const RenderSettings& settings);

  void paint(const Frame& frame, Target target);

 private:
  void paint_outlined(const Frame& frame, Target target);
  void paint_aliased(const Frame& frame, Target target);
  void paint_plain(const Frame& frame, Target target);
  /// `finish` is 0 to write radiance, and else says how to write the picture.
  void deferred_opaque(const Frame& frame, Features shading, Features finish);
  void forward_opaque(const Frame& frame, Features shading);
  void backdrop_and_blended(const Frame& frame, Features shading);
  void prepare_targets(const Frame& frame, bool keeps_radiance);

  gpu::Texture depth_;
  gpu::Texture lit_;  // Radiance, or the picture if no later pass needs radiance.
  gpu::Framebuffer lit_with_depth_;
  gpu::RenderTexture aliased_;

  GBuffer gbuffer_;
  AmbientOcclusion occlusion_;
  Developer developer_;
  EffectChain effects_;
  OutlinePass outlines_;
  ScreenPass lighting_{"lighting/deferred.frag.glsl"};
  ScreenPass backdrop_{"lighting/backdrop.frag.glsl"};
  ScreenPass fxaa_{"post/fxaa.frag.glsl"};
  ScreenPass downsample_{"post/downsample.frag.glsl"};
  gpu::ProgramVariants forward_ =
      make_variants("surface/surface.vert.glsl", "surface/forward.frag.glsl");
};

}  // namespace gnomon::detail
