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

  Size size() const;

 private:
  friend class Canvas;
  std::shared_ptr<const BitmapLevels> levels_;
};

}  // namespace gnomon::detail
