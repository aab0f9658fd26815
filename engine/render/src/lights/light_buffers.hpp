#pragma once

#include "indirect/shown_field.hpp"
#include "lights/light_tiles.hpp"
#include "shadows/shadow_pass.hpp"

namespace gnomon::detail {

/// The frame's lights and shadow maps, in the form that light_data.glsl reads.
class LightBuffers {
 public:
  void update(const ActiveLights& lights, std::span<const ShadowPass::Entry> shadow_maps,
              const CameraView& view, float exposure, Features shaded);
  void bind() const;

 private:
  std::vector<Vec4> texels_;
  gpu::StreamTable table_{gpu::Format::rgba32f, "lights"};
  LightTiles tiles_;
};

/// What a pass needs to light a surface.
struct LightInputs {
  void bind() const;

  const LightBuffers& lights;
  const ShadowAtlas& shadow_atlas;
  const gpu::Texture* environment;  ///< Null without a panorama.
  const ShownField* probes;         ///< Null without indirect light.
};

}  // namespace gnomon::detail
