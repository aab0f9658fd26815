#include <algorithm>
#include <cfloat>
#include <climits>
#include <cstring>
#include <memory>
#include <optional>

#include <fmt/format.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/block_image.hpp"
#include "gnomon/core/internal/image_size.hpp"
#include "gnomon/core/internal/limits.hpp"

#include "image_metadata.hpp"
#include "stb.hpp"

namespace gnomon {
namespace {

using detail::LazyBytes;

struct ImageFormat {
  std::string_view magic;
  std::uint64_t most_pixels_per_byte;  ///< What its compression can do at best. 0: not supported.
};

/// stb_image fills in whatever a file lacks, so a few bytes could ask for gigabytes.
constexpr ImageFormat image_formats[] =
    {
        {"\x89PNG", 8256}, {"\xFF\xD8", 512}, {"RIFF", 1U << 28U}, {"GIF", 2731}, {"BM", 8},
        {"#?", 16},        {"P5", 0},         {"P6", 0},           {"8BPS", 0},   {"S\x80", 0},
        {"", 64},  // TGA has no magic.
};

const std::uint8_t* data_of(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

std::optional<Size> stated_size(std::string_view bytes) {
  Size size;
  const bool known = WebPGetInfo(data_of(bytes), bytes.size(), &size.width, &size.height) != 0 ||
                     stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()),
                                           &size.width, &size.height, nullptr) != 0;
  if (size.height < 0 && size.height != INT_MIN) size.height *= -1;  // A BMP from the top down.
  return known ? std::optional(size) : std::nullopt;
}

/// Feeds stb_image, and notices when that reads past the end.
struct StbInput {
  std::string_view rest;
  bool is_radiance = rest.starts_with("#?");
  const char* buffer = nullptr;  ///< stb_image's own, which it asks to fill whatever it needs.
  bool cut_short = false;

  static int read(void* self, char* out, int wanted) {
    auto& input = *static_cast<StbInput*>(self);
    if (input.buffer == nullptr) input.buffer = out;
    const auto count = static_cast<int>(input.rest.copy(out, wanted));
    input.rest.remove_prefix(count);
    if (count == wanted || (count > 0 && out == input.buffer)) return count;
    input.cut_short = true;
    if (!input.is_radiance) return count;
    *out = 1;  // It would take zeros for runs of no length, and never end.
    return 1;
  }
  static void skip(void* self, int count) {
    std::string_view& rest = static_cast<StbInput*>(self)->rest;
    rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
  }
  static int at_end(void* self) { return static_cast<StbInput*>(self)->rest.empty() ? 1 : 0; }
};

/// For WebPFree, or null. Of an animation it gives the first frame.
void* decode_webp(std::string_view bytes, Size& size) {
  if (void* still = WebPDecodeRGBA(data_of(bytes), bytes.size(), &size.width, &size.height)) {
    return still;
  }
  const WebPData data{data_of(bytes), bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  WebPAnimInfo info;
  std::uint8_t* frame = nullptr;
  int time = 0;
  if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
      WebPAnimDecoderGetNext(decoder.get(), &frame, &time) == 0) {
    return nullptr;
  }
  size = {static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)};
  void* const copy = WebPMalloc(size.area() * sizeof(Rgba8));
  return copy == nullptr ? nullptr : std::memcpy(copy, frame, size.area() * sizeof(Rgba8));
}

template <class Pixel>
BasicImage<Pixel> decode_pixels(const LazyBytes& file, std::string_view name,
                                const ImageLimits& limits) {
  BasicImage<Pixel> image;
  image.size = detail::size_within(file, name, limits);
  if (detail::is_block_file(file)) {
    const detail::BlockImage blocks = detail::parse_block_file(file, name);
    if constexpr (std::is_same_v<Pixel, Color>) {
      if (detail::is_hdr(blocks.format)) return detail::decode_hdr_blocks(blocks);
      throw Error(fmt::format("{}: a panorama must be in BC6H, which has a high range", name));
    } else {
      return detail::decode_blocks(blocks);
    }
  }
  StbInput input{file.read()};
  const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::at_end};
  const bool webp = file.starts_with("RIFF");
  auto& [width, height] = image.size;
  int channels = 0;
  std::unique_ptr<void, void (*)(void*)> decoded(nullptr, webp ? WebPFree : stbi_image_free);
  if (webp) {
    decoded.reset(decode_webp(input.rest, image.size));
  } else if (std::is_same_v<Pixel, Color>) {
    decoded.reset(stbi_loadf_from_callbacks(&callbacks, &input, &width, &height, &channels, 4));
  } else {
    decoded.reset(stbi_load_from_callbacks(&callbacks, &input, &width, &height, &channels, 4));
  }
  if (!decoded || input.cut_short) {
    const char* cause = input.cut_short ? "cut short" : webp ? "WebP" : stbi_failure_reason();
    throw Error(fmt::format("{}: damaged image ({})", name, cause != nullptr ? cause : "unknown"));
  }
  const auto* first = static_cast<const Pixel*>(decoded.get());
  image.pixels.assign(first, first + image.size.area());
  return image;
}

Image decode_upright(const LazyBytes& file, std::string_view name, const ImageLimits& limits) {
  Image image = decode_pixels<Rgba8>(file, name, limits);
  return detail::turned_upright(std::move(image), detail::exif_orientation(file));
}

}  // namespace

Size detail::image_size(const LazyBytes& bytes, std::string_view name) {
  const Size size = stored_image_size(bytes, name);
  return swaps_sides(exif_orientation(bytes)) ? Size{size.height, size.width} : size;
}

Size detail::stored_image_size(const LazyBytes& bytes, std::string_view name) {
  constexpr std::size_t most_headers = 1U << 18U;
  constexpr std::uint64_t free_pixels = 1U << 20U;  // A GIF need not draw all of its area.
  if (bytes.size() > INT_MAX) throw Error(fmt::format("{}: the image is over 2 GiB", name));
  if (is_block_file(bytes)) return block_file_size(bytes, name);
  const ImageFormat& format = *std::ranges::find_if(
      image_formats, [&](const ImageFormat& known) { return bytes.starts_with(known.magic); });
  std::optional<Size> size;
  if (format.most_pixels_per_byte > 0) {
    size = stated_size(bytes.part(0, most_headers).read());
    // Metadata may come before a JPEG's size, and before a PNG's palette.
    if (!size && !format.magic.empty()) size = stated_size(bytes.read());
  }
  if (!size) throw Error(fmt::format("{}: not an image in a known format", name));
  if (size->empty() || size->width > max_image_side || size->height > max_image_side) {
    throw Error(fmt::format("{}: the image is {}x{}, but each side must be 1 to {} pixels", name,
                            size->width, size->height, max_image_side));
  }
  if (size->area() > free_pixels + bytes.size() * format.most_pixels_per_byte) {
    throw Error(fmt::format("{}: damaged image ({} bytes cannot hold {}x{} pixels)", name,
                            bytes.size(), size->width, size->height));
  }
  return *size;
}

Size detail::size_within(const LazyBytes& bytes, std::string_view name, const ImageLimits& limits) {
  sum_within(0, bytes.size(), limits.file_bytes, "bytes", "file_bytes", name);
  const Size size = stored_image_size(bytes, name);
  sum_within(0, size.area(), limits.image_pixels, "pixels", "image_pixels", name);
  return size;
}

Image detail::parse_stored_image(const LazyBytes& bytes, std::string_view name) {
  return decode_pixels<Rgba8>(bytes, name, {});
}

Image parse_image(std::string_view bytes, std::string_view name, const ImageOptions& options) {
  return decode_upright(LazyBytes(bytes), name, options.limits);
}

Image load_image(const std::filesystem::path& path, const ImageOptions& options) {
  return decode_upright(LazyBytes::of_file(path), path.string(), options.limits);
}

HdrImage detail::load_hdr(const std::filesystem::path& path, const ImageOptions& options) {
  const LazyBytes file = LazyBytes::of_file(path);
  if (is_block_file(file)) return decode_pixels<Color>(file, path.string(), options.limits);
  if (!file.starts_with("#?")) throw Error(path.string() + ": not a Radiance .hdr image");
  HdrImage image = decode_pixels<Color>(file, path.string(), options.limits);
  const Color exposure = radiance_exposure(file.read());
  for (Color& pixel : image.pixels) {
    pixel = {std::min(pixel.r / exposure.r, FLT_MAX), std::min(pixel.g / exposure.g, FLT_MAX),
             std::min(pixel.b / exposure.b, FLT_MAX), pixel.a};
  }
  return image;
}

}  // namespace gnomon
