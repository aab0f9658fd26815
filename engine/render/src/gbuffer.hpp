#pragma once

#include "gnomon/gpu/framebuffer.hpp"

#include "visible_models.hpp"

namespace gnomon::detail {

/// Clears the bound framebuffer's reversed depth.
void clear_scene_depth();

/// The visible opaque surfaces, pixel by pixel. surface/gbuffer.glsl has the layout.
class GBuffer {
 public:
  /// `targets` says which of feature::face_target and feature::emission_target are needed.
  void draw(const VisibleModels& visible, const CameraView& view, const gpu::Texture& depth,
            Features targets);
  /// For lighting/read_gbuffer.glsl.
  void bind(const gpu::Texture& depth) const;
  /// Frees the targets. Call it when the depth texture is replaced.
  void release() { targets_ = {}; }

 private:
  struct Targets {
    gpu::Texture albedo_roughness;
    gpu::Texture normal_metallic;
    gpu::Texture face_occlusion;
    gpu::Texture emission;
    gpu::Framebuffer framebuffer;
    Features attached = 0;
  };

  Targets targets_;
  gpu::ProgramVariants programs_ =
      make_variants("surface/surface.vert.glsl", "surface/gbuffer.frag.glsl");
};

}  // namespace gnomon::detail
