#pragma once

#include <limits>
#include <optional>

#include "gnomon/core/color.hpp"
#include "gnomon/scene/resource.hpp"
#include "gnomon/scene/shader.hpp"
#include "gnomon/scene/texture.hpp"

namespace gnomon {

/// What a material's alpha does.
enum class AlphaMode {
  opaque,         ///< Alpha is ignored.
  cut_out,        ///< Whatever is below `alpha_cutoff` is neither drawn nor casts a shadow.
  blend,          ///< Shows what is behind it, in any order, and casts a partial shadow.
  additive,       ///< Adds its light, times alpha, to what is behind it. Casts no shadow.
  premultiplied,  ///< Like `blend`, but alpha only hides what is behind, and does not dim it.
};

/// glTF's metallic-roughness model, with its extensions. Each map multiplies the factor of the same
/// name.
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

  /// -100 to 100. A translucent surface covers all that have a lower one, even nearer ones.
  int priority = 0;

  float ior = 1.5F;    ///< The index of refraction. As in glTF, 0 stands for an infinite one.
  float specular = 1;  ///< 0 to 1. Scales the reflection of what is not metal.
  Color specular_color{1, 1, 1};  ///< Tints that reflection, but not at grazing angles.
  TextureMap specular_map;        ///< Alpha.
  TextureMap specular_color_map;

  float clearcoat = 0;                 ///< 0 to 1. A varnish over all else, as on a car.
  float clearcoat_roughness = 0;       ///< 0 to 1.
  TextureMap clearcoat_map;            ///< Red.
  TextureMap clearcoat_roughness_map;  ///< Green.
  TextureMap clearcoat_normal_map;     ///< Without one, the coat follows the mesh's normals.
  float clearcoat_normal_scale = 1;

  Color sheen{0, 0, 0};       ///< The glow of fibres at grazing angles, as on velvet.
  float sheen_roughness = 0;  ///< 0 to 1.
  TextureMap sheen_map;
  TextureMap sheen_roughness_map;  ///< Alpha.

  float iridescence = 0;  ///< 0 to 1. A thin film, as on a soap bubble.
  float iridescence_ior = 1.3F;
  float iridescence_thickness = 400;      ///< Nanometres.
  float iridescence_thickness_min = 100;  ///< Where the thickness map is 0.
  TextureMap iridescence_map;             ///< Red.
  TextureMap iridescence_thickness_map;   ///< Green.

  float anisotropy = 0;       ///< 0 to 1. Stretches highlights, as on brushed metal.
  Angle anisotropy_rotation;  ///< Of that stretch, anticlockwise from the tangent.
  TextureMap anisotropy_map;  ///< Red and green are the direction, and blue the strength.

  float transmission = 0;          ///< 0 to 1. Makes it glass, tinted by `color`.
  TextureMap transmission_map;     ///< Red.
  float diffuse_transmission = 0;  ///< 0 to 1. Lets light through scattered, as a leaf does.
  Color diffuse_transmission_color{1, 1, 1};
  TextureMap diffuse_transmission_map;  ///< Alpha.
  TextureMap diffuse_transmission_color_map;

  /// In the mesh's units. Above 0, transmitted light is refracted and absorbed over this distance.
  float thickness = 0;
  TextureMap thickness_map;          ///< Green.
  Color attenuation_color{1, 1, 1};  ///< What is left of white light after `attenuation_distance`.
  float attenuation_distance = std::numeric_limits<float>::infinity();  ///< Metres.
  float dispersion = 0;  ///< 20 over the Abbe number: 0.36 for diamond. Splits the colours.

  void validate() const;
  friend bool operator==(const MaterialData&, const MaterialData&) = default;
};

using Material = Resource<MaterialData>;

Material material(MaterialData data = {});

}  // namespace gnomon
