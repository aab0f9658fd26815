#pragma once

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/lazy_bytes.hpp"

// What an image file says of its pixels, and stb_image passes over.
namespace gnomon::detail {

/// The Orientation tag of a JPEG's or a PNG's EXIF data: from 1, upright, to 8.
int exif_orientation(const LazyBytes& file);
inline bool swaps_sides(int orientation) { return orientation > 4; }
Image turned_upright(Image image, int orientation);

/// What a Radiance file's pixels were multiplied by: all its EXPOSURE and COLORCORR lines together.
Color radiance_exposure(std::string_view file);

}  // namespace gnomon::detail
