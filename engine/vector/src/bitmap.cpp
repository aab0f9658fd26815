#include "gnomon/vector/internal/bitmap.hpp"

#include <atomic>
#include <cstring>

#include "gnomon/core/error.hpp"

#include "recording/shader.hpp"

namespace gnomon::detail {
namespace {

BitmapLevel blank_level(Size size) {
  return {size, std::vector<Pixel>(Size{size.width + 1, size.height + 1}.area())};
}

Pixel* row_of(BitmapLevel& level, int y) {
  return level.pixels.data() + static_cast<std::ptrdiff_t>(y) * level.stride();
}

void repeat_edges(BitmapLevel& level) {
  const auto [width, height] = level.size;
  for (int y = 0; y < height; ++y) row_of(level, y)[width] = row_of(level, y)[width - 1];
  std::copy_n(row_of(level, height - 1), level.stride(), row_of(level, height));
}

void wrap_edges(BitmapLevel& level) {
  const auto [width, height] = level.size;
  for (int y = 0; y < height; ++y) row_of(level, y)[width] = row_of(level, y)[0];
  std::copy_n(row_of(level, 0), level.stride(), row_of(level, height));
}

std::shared_ptr<BitmapLevels> new_levels() {
  static std::atomic<std::uint64_t> last_id = 0;
  auto made = std::make_shared<BitmapLevels>();
  made->id = ++last_id;
  return made;
}

BitmapLevel halved(BitmapLevel& source) {
  BitmapLevel half = blank_level({(source.size.width + 1) / 2, (source.size.height + 1) / 2});
  for (int y = 0; y < half.size.height; ++y) {
    const Pixel* upper = row_of(source, 2 * y);
    const Pixel* lower = row_of(source, 2 * y + 1);
    for (int x = 0; x < half.size.width; ++x, upper += 2, lower += 2) {
      const auto mean = [&](unsigned shift) {  // Of two channels at once.
        constexpr Pixel pair = 0x00FF00FF;
        const Pixel sum = (upper[0] >> shift & pair) + (upper[1] >> shift & pair) +
                          (lower[0] >> shift & pair) + (lower[1] >> shift & pair);
        return ((sum + 0x00020002) >> 2U & pair) << shift;
      };
      row_of(half, y)[x] = mean(0) | mean(8);
    }
  }
  repeat_edges(half);
  return half;
}

}  // namespace

Bitmap::Bitmap(const Image& image) {
  if (image.size.empty() || image.pixels.size() != image.size.area() ||
      std::max(image.size.width, image.size.height) > max_image_side) {
    throw Error("Bitmap: the image is empty or too large, or its pixels do not match its size");
  }
  BitmapLevel full = blank_level(image.size);
  for (int y = 0; y < image.size.height; ++y) {
    std::memcpy(row_of(full, y), &image.at(0, y), image.size.width * sizeof(Pixel));
  }
  premultiply({reinterpret_cast<Rgba8*>(full.pixels.data()), full.size, full.stride()});
  repeat_edges(full);

  auto made = new_levels();
  made->opaque = std::ranges::all_of(image.pixels, [](Rgba8 pixel) { return pixel.a == 255; });
  made->levels.push_back(std::move(full));
  while (made->levels.back().size.area() > 1) made->levels.push_back(halved(made->levels.back()));
  levels_ = std::move(made);
}

Bitmap::Bitmap(PixelView pixels, bool repeats) {
  auto made = new_levels();
  made->repeats = repeats;
  BitmapLevel& level = made->levels.emplace_back(blank_level(pixels.size));
  for (int y = 0; y < pixels.size.height; ++y) {
    std::memcpy(row_of(level, y), pixels.row(y), pixels.size.width * sizeof(Pixel));
  }
  (repeats ? wrap_edges : repeat_edges)(level);
  levels_ = std::move(made);
}

Size Bitmap::size() const { return levels_->levels.front().size; }

}  // namespace gnomon::detail
