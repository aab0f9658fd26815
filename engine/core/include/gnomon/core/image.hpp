#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/color.hpp"
#include "gnomon/core/pixels.hpp"
#include "gnomon/core/size.hpp"

namespace gnomon {

/// Pixels in rows from the top.
template <class Pixel>
struct BasicImage {
  Size size;
  std::vector<Pixel> pixels;

  BasicImage() = default;
  explicit BasicImage(Size image_size, Pixel fill = {})
      : size(image_size), pixels(image_size.area(), fill) {}

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.width + x]; }
  const Pixel& at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * size.width + x];
  }
  friend bool operator==(const BasicImage&, const BasicImage&) = default;
};

/// Eight bits a channel with straight alpha, as in a PNG file.
using Image = BasicImage<Rgba8>;
/// Linear radiance, as in a Radiance .hdr file.
using HdrImage = BasicImage<Color>;

/// Larger images are refused before they are decoded.
inline constexpr int max_image_side = 16384;

/// Reads PNG, JPEG, WebP, BMP, TGA or GIF, told apart by content.
Image load_image(const std::filesystem::path& path);
/// The same from memory. Errors start with `name`.
Image decode_image(std::string_view bytes, std::string_view name);
HdrImage load_hdr(const std::filesystem::path& path);

namespace detail {
/// The size that decode_image would give, from the header alone. Throws as that does.
Size image_size(std::string_view bytes, std::string_view name);
}  // namespace detail

/// Writes a PNG. If that fails, a file already at `path` stays whole.
void save_png(const Image& image, const std::filesystem::path& path);

/// A view for drawing into the image's memory. Call `unpremultiply` on it when done.
inline PixelView view_of(Image& image) {
  return {image.pixels.data(), image.size, image.size.width};
}

namespace detail {
/// The size that an encoded image states, without decoding it. Nothing if the format is unknown.
std::optional<Size> measure_image(std::string_view bytes);
/// The bytes of a PNG file. Errors start with `name`.
std::string encode_png(const Image& image, std::string_view name = "PNG");
}  // namespace detail

}  // namespace gnomon
