#pragma once

#include <optional>

#include "indirect/shown_field.hpp"
#include "lights/light_clusters.hpp"
#include "shadows/shadow_pass.hpp"

namespace gnomon::detail {

/// The frame's lights and shadow maps, in the form that light_data.glsl reads.
class LightBuffers {
 public:
  /// Needs no shadow map, so that the GPU can list the lamps before it draws those.
  void list_lamps(const ActiveLights& lights, const CameraView& view, float exposure,
                  gpu::ProgramVariants& program);
  /// For a frame whose shading has no lamps.
  void skip_lamps() { clusters_.reset(); }
  /// Follows one of those two, and the shadow pass.
  void update(const ActiveLights& lights, std::span<const ShadowPass::Entry> shadow_maps,
              int atlas_page_size, Vec3 eye, float exposure);
  void bind() const;

 private:
  std::vector<Vec4> texels_;
  gpu::StreamTable table_{gpu::Format::rgba32f, "lights"};
  std::optional<LightClusters> clusters_;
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
