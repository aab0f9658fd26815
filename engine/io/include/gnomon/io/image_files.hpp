#pragma once

#include <filesystem>
#include <memory>

#include "gnomon/scene/texture.hpp"

/// @file
/// Images that remember their file, so that a scene file refers to it instead of holding the
/// pixels.

namespace gnomon {

/// While a handle lives, the same file is not loaded again unless it changed on disk. HotReload
/// keeps the texture up to date. Any thread may call this.
Texture load_texture(const std::filesystem::path& path, const ImageOptions& options = {});

/// A Radiance .hdr file, for Environment::panorama.
std::shared_ptr<const HdrImage> load_panorama(const std::filesystem::path& path,
                                              const ImageOptions& options = {});

}  // namespace gnomon
