#pragma once

#include <filesystem>
#include <optional>

#include "gnomon/core/image.hpp"
#include "gnomon/core/math.hpp"

// What `raster` and `bench` share for artwork.
namespace gnomon::cli {

/// A transparent picture of the size asked for, or else of the artwork's own.
Image picture_for(const std::filesystem::path& file, Vec2 own_size, std::optional<Size> size);

/// Writes premultiplied pixels as a PNG.
void save_premultiplied(Image picture, const std::filesystem::path& path);

}  // namespace gnomon::cli
