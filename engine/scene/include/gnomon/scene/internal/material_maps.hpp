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
    MaterialMap{"EMISSIVE_MAP", &MaterialData::emissive_map, true}};

/// The table's members alone.
inline constexpr auto material_maps = [] {
  std::array<TextureMap MaterialData::*, material_map_table.size()> members{};
  std::ranges::transform(material_map_table, members.begin(), &MaterialMap::member);
  return members;
}();

}  // namespace gnomon::detail
