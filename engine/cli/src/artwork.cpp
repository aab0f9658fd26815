#include "artwork.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

namespace gnomon::cli {

Image picture_for(const std::filesystem::path& file, Vec2 own_size, std::optional<Size> size) {
  if (size) return Image(*size);
  if (std::max(own_size.x, own_size.y) > max_image_side) {
    throw Error(fmt::format("{}: its size, {:g}x{:g}, is over {} pixels a side; give --size",
                            file.string(), own_size.x, own_size.y, max_image_side));
  }
  const auto whole = [](float side) { return std::max(static_cast<int>(std::lround(side)), 1); };
  return Image({whole(own_size.x), whole(own_size.y)});
}

void save_premultiplied(Image picture, const std::filesystem::path& path) {
  unpremultiply(view_of(picture));
  save_png(picture, path);
}

}  // namespace gnomon::cli
