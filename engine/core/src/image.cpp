#include "gnomon/core/image.hpp"

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/file.hpp"

namespace gnomon {
namespace {

const std::uint8_t* data_of(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

void check_image_size(Size size, std::string_view name) {
  if (size.empty() || size.width > max_image_side || size.height > max_image_side) {
    throw Error(fmt::format("{}: the image is {}x{}, but each side must be 1 to {} pixels", name,
                            size.width, size.height, max_image_side));
  }
}

/// `decode` is stbi_load_from_memory or its floating-point twin.
template <class Pixel, class Decode>
BasicImage<Pixel> decode_with_stb(std::string_view bytes, std::string_view name, Decode decode) {
  Size size = detail::image_size(bytes, name);
  const int length = static_cast<int>(bytes.size());
  int channels = 0;
  const std::unique_ptr<void, void (*)(void*)> decoded(
      decode(data_of(bytes), length, &size.width, &size.height, &channels, 4), stbi_image_free);
  if (!decoded) throw Error(fmt::format("{}: damaged image ({})", name, stbi_failure_reason()));
  BasicImage<Pixel> image;
  image.size = size;
  const auto* first = static_cast<const Pixel*>(decoded.get());
  image.pixels.assign(first, first + size.area());
  return image;
}

}  // namespace

Size detail::image_size(std::string_view bytes, std::string_view name) {
  if (bytes.size() > INT_MAX) throw Error(fmt::format("{}: the image is over 2 GiB", name));
  Size size;
  int channels = 0;
  if (WebPGetInfo(data_of(bytes), bytes.size(), &size.width, &size.height) == 0 &&
      stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &size.width,
                            &size.height, &channels) == 0) {
    throw Error(fmt::format("{}: not an image in a known format", name));
  }
  check_image_size(size, name);
  return size;
}

Image decode_image(std::string_view bytes, std::string_view name) {
  Size size;
  if (WebPGetInfo(data_of(bytes), bytes.size(), &size.width, &size.height) == 0) {
    return decode_with_stb<Rgba8>(bytes, name, stbi_load_from_memory);
  }
  check_image_size(size, name);
  Image image(size);
  if (WebPDecodeRGBAInto(data_of(bytes), bytes.size(), &image.pixels.front().r,
                         size.area() * sizeof(Rgba8), size.width * 4) == nullptr) {
    throw Error(fmt::format("{}: damaged WebP image", name));
  }
  return image;
}

Image load_image(const std::filesystem::path& path) {
  return decode_image(detail::read_file(path), path.string());
}

HdrImage load_hdr(const std::filesystem::path& path) {
  const std::string bytes = detail::read_file(path);
  if (!bytes.starts_with("#?")) throw Error(path.string() + ": not a Radiance .hdr image");
  return decode_with_stb<Color>(bytes, path.string(), stbi_loadf_from_memory);
}

std::optional<Size> detail::measure_image(std::string_view bytes) {
  Size size;
  const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  const bool known =
      WebPGetInfo(data_of(bytes), bytes.size(), &size.width, &size.height) != 0 ||
      stbi_info_from_memory(data_of(bytes), length, &size.width, &size.height, nullptr) != 0;
  return known ? std::optional(size) : std::nullopt;
}

std::string detail::encode_png(const Image& image, std::string_view name) {
  check_image_size(image.size, name);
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
