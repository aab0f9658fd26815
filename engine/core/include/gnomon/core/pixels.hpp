#pragma once

#include <cstddef>

#include "gnomon/core/color.hpp"
#include "gnomon/core/size.hpp"

namespace gnomon {

/// Somebody else's pixels, in rows from the top. Artwork is drawn into one, premultiplied.
struct PixelView {
  Rgba8* data = nullptr;
  Size size;
  int stride = 0;  ///< Pixels from the start of one row to the next.

  Rgba8* row(int y) const { return data + static_cast<std::ptrdiff_t>(y) * stride; }
};

/// Converts in place between straight and premultiplied alpha.
void premultiply(PixelView pixels);
void unpremultiply(PixelView pixels);

}  // namespace gnomon
