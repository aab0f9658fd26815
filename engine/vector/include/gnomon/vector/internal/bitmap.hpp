#pragma once

#include <memory>

#include "gnomon/core/image.hpp"

namespace gnomon::detail {

struct BitmapLevels;

/// An immutable image, ready for a canvas to draw at any scale. Copies share the pixels, and any
/// number of threads may draw one.
class Bitmap {
 public:
  explicit Bitmap(const Image& image);
  /// Of premultiplied pixels that will be drawn at about their own size, so without mipmaps. One
  /// that `repeats` tiles the plane.
  Bitmap(PixelView pixels, bool repeats);

  Size size() const;
  const std::shared_ptr<const BitmapLevels>& levels() const { return levels_; }

 private:
  std::shared_ptr<const BitmapLevels> levels_;
};

}  // namespace gnomon::detail
