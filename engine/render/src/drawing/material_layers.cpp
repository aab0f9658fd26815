#include "drawing/material_layers.hpp"

#include <algorithm>
#include <cmath>

#include "slots.hpp"

namespace gnomon::detail {
namespace {

Vec4 tint_and(Color color, float number) { return {color.r, color.g, color.b, number}; }

template <class... Members>
constexpr Features maps(Members... members) {
  return (map_feature(members) | ...);
}

}  // namespace

Features layers_of(const MaterialData& material) {
  static const MaterialData plain;
  const bool reflects_plainly = material.ior == plain.ior && material.specular == plain.specular &&
                                material.specular_color == plain.specular_color &&
                                !material.specular_map.texture &&
                                !material.specular_color_map.texture;
  return when(!reflects_plainly, feature::layered) |
         when(material.clearcoat > 0, feature::clearcoat) |
         when(tint_and(material.sheen, 0) != Vec4(0), feature::sheen) |
         when(material.iridescence > 0, feature::iridescence) |
         when(material.anisotropy > 0, feature::anisotropy) |
         when(material.transmission > 0, feature::transmission) |
         when(material.diffuse_transmission > 0, feature::diffuse_transmission) |
         when(material.thickness > 0, feature::volume) |
         when(material.dispersion > 0, feature::dispersion);
}

Features settle_layers(Features features) {
  using M = MaterialData;
  using namespace feature;
  constexpr Features all = layered | clearcoat | sheen | iridescence | anisotropy | transmission |
                           diffuse_transmission | volume | dispersion;
  if (has_any(features, unlit) || !has_any(features, triangles)) features &= ~all;
  if (has_any(features, additive)) features &= ~transmission;
  if (has_any(features, all & ~(volume | dispersion))) features |= layered;

  // What each needs, and what goes without that.
  static constexpr std::array<std::pair<Features, Features>, 10> needs{{
      {transmission | diffuse_transmission, volume},
      {transmission, dispersion | maps(&M::transmission_map)},
      {volume, dispersion | maps(&M::thickness_map)},
      {layered, maps(&M::specular_map, &M::specular_color_map)},
      {clearcoat, maps(&M::clearcoat_map, &M::clearcoat_roughness_map, &M::clearcoat_normal_map)},
      {sheen, maps(&M::sheen_map, &M::sheen_roughness_map)},
      {iridescence, maps(&M::iridescence_map, &M::iridescence_thickness_map)},
      {anisotropy, maps(&M::anisotropy_map)},
      {diffuse_transmission,
       maps(&M::diffuse_transmission_map, &M::diffuse_transmission_color_map)},
      {anisotropy | maps(&M::normal_map, &M::clearcoat_normal_map), vertex_tangents},
  }};
  for (const auto& [needed, dependents] : needs) {
    if (!has_any(features, needed)) features &= ~dependents;
  }
  // The far side of a volume is where light leaves it, and no second surface.
  if (has_any(features, volume) && has_any(features, transmission)) features &= ~double_sided;
  return features;
}

void bind_layers(const MaterialData& material, float length) {
  const float bulk = material.thickness < length ? material.thickness / length : 1;
  using gpu::set_uniform;
  const float turn = material.anisotropy_rotation.radians();
  set_uniform(uniform_ior, std::min(material.ior, 1e6F));
  set_uniform(uniform_specular, tint_and(material.specular_color, material.specular));
  set_uniform(uniform_clearcoat, Vec3(material.clearcoat, material.clearcoat_roughness,
                                      material.clearcoat_normal_scale));
  set_uniform(uniform_sheen, tint_and(material.sheen, material.sheen_roughness));
  set_uniform(uniform_iridescence,
              glm::min(Vec4(material.iridescence, material.iridescence_ior,
                            material.iridescence_thickness_min, material.iridescence_thickness),
                       1e6F));
  set_uniform(uniform_anisotropy, Vec3(material.anisotropy, std::cos(turn), std::sin(turn)));
  set_uniform(
      uniform_transmission,
      glm::min(Vec4(material.transmission, material.thickness, material.dispersion, bulk), 1e9F));
  set_uniform(uniform_attenuation,
              glm::clamp(tint_and(material.attenuation_color, material.attenuation_distance),
                         1e-20F, 1e30F));
  set_uniform(uniform_diffuse_transmission,
              tint_and(material.diffuse_transmission_color, material.diffuse_transmission));
}

}  // namespace gnomon::detail
