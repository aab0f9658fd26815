#pragma once

#include <map>
#include <variant>

#include "gnomon/core/internal/block_image.hpp"
#include "gnomon/io/internal/blueprint.hpp"

// From an image file to a texture's data, compressed or not.
namespace gnomon::io {

using StoredTexels = std::variant<Image, detail::BlockImage>;

/// The blocks of a DDS or KTX2 file, or what parse_stored_image gives.
StoredTexels read_texels(const detail::LazyBytes& bytes, std::string_view name);

/// Blocks that came without mipmaps get them.
TextureData make_texture(StoredTexels stored, detail::Texels texels, bool compresses);

/// What a model's materials make of a texture.
struct TextureRole {
  detail::Texels texels = detail::Texels::data;
  bool may_compress = true;
};

/// By the textures' ids.
std::map<std::uint64_t, TextureRole> texture_roles(const detail::Blueprint& blueprint);

}  // namespace gnomon::io
