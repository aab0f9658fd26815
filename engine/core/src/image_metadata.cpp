#include "image_metadata.hpp"

#include <cmath>
#include <sstream>

#include "gnomon/core/internal/numbers.hpp"

namespace gnomon::detail {
namespace {

/// EXIF data is a TIFF file, which lies in a segment or a chunk before the pixels.
std::string_view exif_of(const LazyBytes& file) {
  using namespace std::string_view_literals;
  const bool jpeg = file.starts_with("\xFF\xD8");
  if (!jpeg && !file.starts_with("\x89PNG")) return {};
  for (std::size_t at = jpeg ? 2 : 8; at < file.size();) {
    const std::string_view head = file.part(at, 10).read();
    const std::size_t length = jpeg ? unsigned_at(head, 2, 2) : unsigned_at(head, 0, 4);
    if (head.size() < 10) break;
    if (jpeg ? head[0] != '\xFF' || head[1] == '\xDA' : head.substr(4, 4) == "IDAT") break;
    if (jpeg && head[1] == '\xE1' && head.substr(4) == "Exif\0\0"sv) {
      return file.part(at + 10, length).read();
    }
    if (!jpeg && head.substr(4, 4) == "eXIf") return file.part(at + 8, length).read();
    at += !jpeg ? length + 12 : head[1] == '\xFF' ? 1 : length + 2;
  }
  return {};
}

}  // namespace

int exif_orientation(const LazyBytes& file) {
  constexpr std::size_t orientation_tag = 0x112;
  const std::string_view tiff = exif_of(file);
  const bool big_endian = tiff.starts_with("MM");
  const std::size_t directory = unsigned_at(tiff, 4, 4, big_endian);
  for (std::size_t i = 0; i < unsigned_at(tiff, directory, 2, big_endian); ++i) {
    const std::size_t entry = directory + 2 + 12 * i;
    if (unsigned_at(tiff, entry, 2, big_endian) != orientation_tag) continue;
    const auto value = static_cast<int>(unsigned_at(tiff, entry + 8, 2, big_endian));
    return value >= 1 && value <= 8 ? value : 1;
  }
  return 1;
}

Image turned_upright(Image image, int orientation) {
  if (orientation == 1) return image;
  const auto [width, height] = image.size;
  const bool swaps = swaps_sides(orientation);
  const bool flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image upright(swaps ? Size{height, width} : image.size);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int across = flips_x ? width - 1 - x : x;
      const int down = flips_y ? height - 1 - y : y;
      (swaps ? upright.at(down, across) : upright.at(across, down)) = image.at(x, y);
    }
  }
  return upright;
}

Color radiance_exposure(std::string_view file) {
  constexpr std::size_t longest_header = 1U << 16U;
  std::istringstream header(
      std::string(file.substr(0, std::min(file.find("\n\n"), longest_header))));
  Color all{1, 1, 1};
  for (std::string line; std::getline(header, line);) {
    const bool by_channel = line.starts_with("COLORCORR=");
    if (!by_channel && !line.starts_with("EXPOSURE=")) continue;
    std::istringstream numbers(line.substr(line.find('=') + 1));
    numbers.imbue(std::locale::classic());
    Color next = all;
    float factor = 0;
    bool usable = true;
    for (float* channel : {&next.r, &next.g, &next.b}) {
      if (by_channel || channel == &next.r) numbers >> factor;
      *channel *= factor;
      usable = usable && !numbers.fail() && *channel > 0 && std::isnormal(*channel);
    }
    if (usable) all = next;
  }
  return all;
}

}  // namespace gnomon::detail
