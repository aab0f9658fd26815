#include "textures.hpp"

#include "gnomon/core/internal/image_size.hpp"
#include "gnomon/scene/internal/material_maps.hpp"

namespace gnomon::io {
namespace {

using detail::Texels;

Texels texels_in(const detail::MaterialMap& row, AlphaMode mode) {
  if (row.member == &MaterialData::normal_map ||
      row.member == &MaterialData::clearcoat_normal_map) {
    return Texels::normals;
  }
  if (row.member == &MaterialData::color_map && mode != AlphaMode::opaque &&
      mode != AlphaMode::premultiplied) {
    return Texels::color_opacity;
  }
  return row.srgb ? Texels::color : Texels::data;
}

/// What serves two uses of one texture. Normals lose their blue, so they yield to all others.
Texels serving_both(Texels one, Texels other) {
  if (one == Texels::normals) return other;
  return other == Texels::normals ? one : std::max(one, other);
}

}  // namespace

StoredTexels read_texels(const detail::LazyBytes& bytes, std::string_view name) {
  if (detail::is_block_file(bytes)) return detail::parse_block_file(bytes, name);
  return detail::parse_stored_image(bytes, name);
}

TextureData make_texture(StoredTexels stored, Texels texels, bool compresses) {
  if (Image* image = std::get_if<Image>(&stored)) {
    if (!compresses) return {.image = std::move(*image)};
    stored = detail::compress(*image, texels);
  }
  auto& blocks = std::get<detail::BlockImage>(stored);
  if (blocks.levels.size() == 1) detail::add_mipmaps(blocks, texels);
  return {.blocks = std::make_shared<const detail::BlockImage>(std::move(blocks))};
}

std::map<std::uint64_t, TextureRole> texture_roles(const detail::Blueprint& blueprint) {
  std::map<std::uint64_t, TextureRole> roles;
  for (const auto& named : blueprint.materials) {
    const MaterialData& material = *named.handle;
    for (const detail::MaterialMap& row : detail::material_map_table) {
      const TextureMap& map = material.*row.member;
      if (!map.texture) continue;
      const Texels texels = texels_in(row, material.alpha_mode);
      TextureRole& role = roles.try_emplace(map.texture.id(), TextureRole{texels}).first->second;
      role.texels = serving_both(role.texels, texels);
      // Pixel art and palettes show each texel by itself.
      if (map.filter == Filter::nearest) role.may_compress = false;
    }
  }
  return roles;
}

}  // namespace gnomon::io
