#include "gnomon/core/image.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/file.hpp"

#include "stb.hpp"

namespace gnomon {

void detail::throw_no_pixel(int x, int y, Size size) {
  throw Error(
      fmt::format("this {}x{} image has no pixel at {}, {}", size.width, size.height, x, y));
}

PixelView view_of(Image& image) {
  if (image.pixels.size() != image.size.area()) {
    throw Error(fmt::format("a {}x{} image cannot have {} pixels", image.size.width,
                            image.size.height, image.pixels.size()));
  }
  return {image.pixels.data(), image.size, image.size.width};
}

std::string detail::encode_png(const Image& image, std::string_view name) {
  if (image.size.empty() || std::max(image.size.width, image.size.height) > max_image_side) {
    throw Error(fmt::format("{}: the image is {}x{}, but each side must be 1 to {} pixels", name,
                            image.size.width, image.size.height, max_image_side));
  }
  std::string bytes;
  const auto append = [](void* sink, void* data, int length) {
    static_cast<std::string*>(sink)->append(static_cast<const char*>(data), length);
  };
  if (image.pixels.size() != image.size.area() ||
      stbi_write_png_to_func(append, &bytes, image.size.width, image.size.height, 4,
                             image.pixels.data(), 0) == 0) {
    throw Error(fmt::format("{}: cannot encode the image", name));
  }
  return bytes;
}

void save_png(const Image& image, const std::filesystem::path& path) {
  detail::write_file(path, detail::encode_png(image, path.string()));
}

}  // namespace gnomon
