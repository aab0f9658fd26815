// Scene files hold these names and words and outlive releases, so one may be added but never
// changed.

#include <cmath>

#include "gnomon/core/fields.hpp"
#include "gnomon/scene/detail/descriptions.hpp"
#include "gnomon/scene/material.hpp"

namespace gnomon {

void describe(Fields& field, TextureMap& map) {
  field("texture", map.texture);
  field("scale", map.scale);
  field("rotation", map.rotation);
  field("offset", map.offset);
  field("uv_set", map.uv_set, {.min = 0, .max = 1});
  field("wrap_u", map.wrap_u, {"repeat", "mirror", "clamp"});
  field("wrap_v", map.wrap_v, {"repeat", "mirror", "clamp"});
  field("filter", map.filter, {"linear", "nearest"});
  field("min_filter", map.min_filter, {"linear", "nearest"});
  field("mip_filter", map.mip_filter, {"linear", "nearest"});
}

void describe(Fields& field, ShaderParameter& parameter) {
  static const std::array<ShaderValue, std::variant_size_v<ShaderValue>> blanks{
      0.0F, Vec2(0), Vec3(0), Vec4(0), Color(), Texture()};
  std::size_t type = parameter.value.index();
  field("name", parameter.name);
  field("type", type, {"float", "vec2", "vec3", "vec4", "color", "texture"});
  if (field.loading()) parameter.value = blanks.at(type);
  std::visit([&](auto& value) { field("value", value); }, parameter.value);
}

void describe(Fields& field, Shading& shading) {
  field("shader", shading.shader);
  detail::describe_if_any(field, "parameters", shading.parameters);
}

namespace {

constexpr FieldOptions share_field{.min = 0, .max = 1};
constexpr FieldOptions map_field{.null_if_default = true};

/// The panel shows a layer's details only while it is there.
void describe_layers(Fields& field, MaterialData& material) {
  const auto share_if = [](bool applies) {
    return FieldOptions{.min = 0, .max = 1, .applies = applies};
  };
  const auto tint_if = [](bool applies) {
    return FieldOptions{.min = 0, .opaque = true, .applies = applies};
  };
  field("ior", material.ior, {.min = 0, .slider = 3});
  field("specular", material.specular, share_field);
  field("specular_color", material.specular_color, tint_if(material.specular > 0));
  field("specular_map", material.specular_map, map_field);
  field("specular_color_map", material.specular_color_map, map_field);

  field("clearcoat", material.clearcoat, share_field);
  field("clearcoat_roughness", material.clearcoat_roughness, share_if(material.clearcoat > 0));
  field("clearcoat_map", material.clearcoat_map, map_field);
  field("clearcoat_roughness_map", material.clearcoat_roughness_map, map_field);
  field("clearcoat_normal_map", material.clearcoat_normal_map, map_field);
  field("clearcoat_normal_scale", material.clearcoat_normal_scale,
        {.applies = static_cast<bool>(material.clearcoat_normal_map.texture)});

  field("sheen", material.sheen, tint_if(true));
  field("sheen_roughness", material.sheen_roughness, share_if(material.sheen != Color{0, 0, 0}));
  field("sheen_map", material.sheen_map, map_field);
  field("sheen_roughness_map", material.sheen_roughness_map, map_field);

  const bool film = material.iridescence > 0;
  field("iridescence", material.iridescence, share_field);
  field("iridescence_ior", material.iridescence_ior, {.min = 1, .slider = 3, .applies = film});
  field("iridescence_thickness", material.iridescence_thickness,
        {.min = 0, .unit = "nm", .slider = 1200, .applies = film});
  field("iridescence_thickness_min", material.iridescence_thickness_min,
        {.min = 0,
         .unit = "nm",
         .slider = 1200,
         .applies = static_cast<bool>(material.iridescence_thickness_map.texture)});
  field("iridescence_map", material.iridescence_map, map_field);
  field("iridescence_thickness_map", material.iridescence_thickness_map, map_field);

  field("anisotropy", material.anisotropy, share_field);
  field("anisotropy_rotation", material.anisotropy_rotation,
        {.slider = 180, .applies = material.anisotropy > 0});
  field("anisotropy_map", material.anisotropy_map, map_field);

  field("transmission", material.transmission, share_field);
  field("transmission_map", material.transmission_map, map_field);
  field("diffuse_transmission", material.diffuse_transmission, share_field);
  field("diffuse_transmission_color", material.diffuse_transmission_color,
        tint_if(material.diffuse_transmission > 0));
  field("diffuse_transmission_map", material.diffuse_transmission_map, map_field);
  field("diffuse_transmission_color_map", material.diffuse_transmission_color_map, map_field);

  const bool transmits = material.transmission > 0 || material.diffuse_transmission > 0;
  field("thickness", material.thickness, {.min = 0, .applies = transmits});
  const bool volume = transmits && material.thickness > 0;
  field("thickness_map", material.thickness_map, map_field);
  field("attenuation_color", material.attenuation_color, tint_if(volume));
  field("attenuation_distance", material.attenuation_distance,
        {.min = 0, .max = HUGE_VAL, .unit = "m", .above_min = true, .applies = volume});
  field("dispersion", material.dispersion, {.min = 0, .slider = 5, .applies = volume});
}

}  // namespace

void describe(Fields& field, MaterialData& material) {
  field("color", material.color);
  field("metallic", material.metallic, share_field);
  field("roughness", material.roughness, share_field);
  field("emissive", material.emissive, {.opaque = true});
  field("emissive_strength", material.emissive_strength, {.min = 0, .unit = "nits"});
  field("color_map", material.color_map, map_field);
  field("metallic_roughness_map", material.metallic_roughness_map, map_field);
  field("normal_map", material.normal_map, map_field);
  field("occlusion_map", material.occlusion_map, map_field);
  field("emissive_map", material.emissive_map, map_field);
  field("normal_scale", material.normal_scale,
        {.applies = static_cast<bool>(material.normal_map.texture)});
  field("occlusion_strength", material.occlusion_strength,
        {.min = 0, .max = 1, .applies = static_cast<bool>(material.occlusion_map.texture)});
  field("alpha_mode", material.alpha_mode,
        {"opaque", "cut_out", "blend", "additive", "premultiplied"});
  field("alpha_cutoff", material.alpha_cutoff,
        {.min = 0, .slider = 1, .applies = material.alpha_mode == AlphaMode::cut_out});
  field("double_sided", material.double_sided);
  field("unlit", material.unlit);
  field("shading", material.shading, {.applies = false, .validates_itself = true});
  field("max_displacement", material.max_displacement,
        {.min = 0, .applies = static_cast<bool>(material.shading.shader)});
  field("priority", material.priority,
        {.min = -100, .max = 100, .applies = material.alpha_mode >= AlphaMode::blend});
  describe_layers(field, material);
}

}  // namespace gnomon
