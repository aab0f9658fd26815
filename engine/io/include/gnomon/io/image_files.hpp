#pragma once

#include <filesystem>
#include <memory>

#include "gnomon/scene/texture.hpp"

/// @file
/// Images that remember their file, so that a scene file refers to it instead of holding the
/// pixels.

namespace gnomon {

/// Whether an image is block-compressed as it loads. What it holds decides the format, and how its
/// mipmaps are averaged.
enum class Compression {
  none,
  color,    ///< sRGB, with alpha as opacity.
  data,     ///< Numbers, such as roughness or occlusion.
  normals,  ///< A normal map.
};

/// Reads what load_image does, but DDS and KTX2 files stay compressed, also on the GPU. While a
/// handle lives, the same file is not loaded again unless it changed on disk. HotReload keeps the
/// texture up to date. Any thread may call this.
Texture load_texture(const std::filesystem::path& path, const ImageOptions& options = {});
/// The same, in a quarter or an eighth of the memory, at some loss of quality.
Texture load_texture(const std::filesystem::path& path, Compression compression,
                     const ImageOptions& options = {});

/// A Radiance .hdr file, or BC6H in a DDS or KTX2 file, for Environment::panorama.
std::shared_ptr<const HdrImage> load_panorama(const std::filesystem::path& path,
                                              const ImageOptions& options = {});

}  // namespace gnomon
