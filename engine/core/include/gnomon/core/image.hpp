#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/color.hpp"
#include "gnomon/core/pixels.hpp"
#include "gnomon/core/size.hpp"

namespace gnomon {

namespace detail {
[[noreturn]] void throw_no_pixel(int x, int y, Size size);
}

/// Pixels in rows from the top.
template <class Pixel>
struct BasicImage {
  Size size;
  std::vector<Pixel> pixels;

  BasicImage() = default;
  explicit BasicImage(Size image_size, Pixel fill = {})
      : size(image_size), pixels(image_size.area(), fill) {}

  /// Throws for a place outside the image.
  Pixel& at(int x, int y) { return pixels[index_of(x, y)]; }
  const Pixel& at(int x, int y) const { return pixels[index_of(x, y)]; }
  friend bool operator==(const BasicImage&, const BasicImage&) = default;

 private:
  std::size_t index_of(int x, int y) const {
    const std::size_t index = static_cast<std::size_t>(y) * size.width + x;
    if (x < 0 || x >= size.width || y < 0 || y >= size.height || index >= pixels.size()) {
      detail::throw_no_pixel(x, y, size);
    }
    return index;
  }
};

/// Eight bits a channel with straight alpha, as in a PNG file.
using Image = BasicImage<Rgba8>;
/// Linear radiance, as in a Radiance .hdr file.
using HdrImage = BasicImage<Color>;

/// Larger images are refused before they are decoded.
inline constexpr int max_image_side = 16384;

/// An image past one of these is refused before it is decoded.
struct ImageLimits {
  std::uint64_t file_bytes = 1U << 30U;      ///< Bytes of the file.
  std::uint64_t image_pixels = 256U << 20U;  ///< Pixels: its width times its height.
};

/// How an image is loaded.
struct ImageOptions {
  ImageLimits limits;
};

/// Reads PNG, JPEG, WebP, BMP, TGA, GIF, DDS or KTX2, told apart by content. EXIF orientation is
/// applied, and of an animation the first frame is taken.
Image load_image(const std::filesystem::path& path, const ImageOptions& options = {});
/// The same from memory. Errors start with `name`.
Image parse_image(std::string_view bytes, std::string_view name = "image",
                  const ImageOptions& options = {});

/// Writes a PNG. If that fails, a file already at `path` stays whole.
void save_png(const Image& image, const std::filesystem::path& path);

/// A view for drawing into the image's memory. Call `unpremultiply` on it when done.
PixelView view_of(Image& image);

namespace detail {
HdrImage load_hdr(const std::filesystem::path& path, const ImageOptions& options = {});
/// The bytes of a PNG file. Errors start with `name`.
std::string encode_png(const Image& image, std::string_view name = "PNG");
}  // namespace detail

}  // namespace gnomon
