#pragma once

#include <optional>

#include "gnomon/core/color.hpp"
#include "gnomon/scene/resource.hpp"
#include "gnomon/scene/shader.hpp"
#include "gnomon/scene/texture.hpp"

namespace gnomon {

/// What a material's alpha does.
enum class AlphaMode {
  opaque,   ///< Alpha is ignored.
  cut_out,  ///< Whatever is below `alpha_cutoff` is neither drawn nor casts a shadow.
  blend,    ///< Drawn after the opaque surfaces, far to near. Casts where alpha is 0.5 or more.
};

/// glTF's metallic-roughness model. Each map multiplies the factor of the same name.
struct MaterialData {
  Color color{0.8F, 0.8F, 0.8F};
  float metallic = 0;      ///< 0 to 1.
  float roughness = 0.6F;  ///< 0 to 1.
  Color emissive{0, 0, 0};
  float emissive_strength = 1;  ///< Nits for a white `emissive`.

  TextureMap color_map;
  TextureMap metallic_roughness_map;  ///< Green is roughness and blue is metallic.
  TextureMap normal_map;              ///< Tangent space, with green up.
  TextureMap occlusion_map;           ///< Red. Darkens ambient light only.
  TextureMap emissive_map;
  float normal_scale = 1;
  float occlusion_strength = 1;  ///< 0 to 1.

  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;  ///< Shows the colour whatever the light and the automatic exposure.

  /// Optional GLSL that changes all of the above point by point, and may move the vertices.
  Shading shading;
  /// How far, in the mesh's units, the shader may move a vertex; culling and shadows rely on it.
  /// Unset: half the mesh's longest side.
  std::optional<float> max_displacement;

  void validate() const;
  friend bool operator==(const MaterialData&, const MaterialData&) = default;
};

using Material = Resource<MaterialData>;

Material material(MaterialData data = {});

}  // namespace gnomon
