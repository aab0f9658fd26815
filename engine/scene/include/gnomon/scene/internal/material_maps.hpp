#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "gnomon/scene/material.hpp"

namespace gnomon::detail {

/// One of a material's maps. In a shader, `macro` says whether the material has it, and
/// SAMPLE_MAP(`macro`_INDEX) samples it.
struct MaterialMap {
  std::string_view macro;
  TextureMap MaterialData::*member;
  bool srgb = false;
};

inline constexpr std::array material_map_table{
    MaterialMap{"COLOR_MAP", &MaterialData::color_map, true},
    MaterialMap{"METALLIC_ROUGHNESS_MAP", &MaterialData::metallic_roughness_map},
    MaterialMap{"NORMAL_MAP", &MaterialData::normal_map},
    MaterialMap{"OCCLUSION_MAP", &MaterialData::occlusion_map},
    MaterialMap{"EMISSIVE_MAP", &MaterialData::emissive_map, true},
    MaterialMap{"SPECULAR_MAP", &MaterialData::specular_map},
    MaterialMap{"SPECULAR_COLOR_MAP", &MaterialData::specular_color_map, true},
    MaterialMap{"CLEARCOAT_MAP", &MaterialData::clearcoat_map},
    MaterialMap{"CLEARCOAT_ROUGHNESS_MAP", &MaterialData::clearcoat_roughness_map},
    MaterialMap{"CLEARCOAT_NORMAL_MAP", &MaterialData::clearcoat_normal_map},
    MaterialMap{"SHEEN_MAP", &MaterialData::sheen_map, true},
    MaterialMap{"SHEEN_ROUGHNESS_MAP", &MaterialData::sheen_roughness_map},
    MaterialMap{"IRIDESCENCE_MAP", &MaterialData::iridescence_map},
    MaterialMap{"IRIDESCENCE_THICKNESS_MAP", &MaterialData::iridescence_thickness_map},
    MaterialMap{"ANISOTROPY_MAP", &MaterialData::anisotropy_map},
    MaterialMap{"TRANSMISSION_MAP", &MaterialData::transmission_map},
    MaterialMap{"DIFFUSE_TRANSMISSION_MAP", &MaterialData::diffuse_transmission_map},
    MaterialMap{"DIFFUSE_TRANSMISSION_COLOR_MAP", &MaterialData::diffuse_transmission_color_map,
                true},
    MaterialMap{"THICKNESS_MAP", &MaterialData::thickness_map}};

/// The table's members alone.
inline constexpr auto material_maps = [] {
  std::array<TextureMap MaterialData::*, material_map_table.size()> members{};
  std::ranges::transform(material_map_table, members.begin(), &MaterialMap::member);
  return members;
}();

}  // namespace gnomon::detail
