#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

#include "drawing/still_pixels.hpp"
#include "visuals/visual.hpp"

namespace gnomon {
namespace overlay {
namespace {

class PictureVisual final : public Visual {
 public:
  explicit PictureVisual(Picture picture) : picture_(std::move(picture)) {}

  ItemContent content() const override { return picture_; }
  Rect bounds() const override {
    return Rect::from_corners({0, 0}, Vec2(picture_.size().width, picture_.size().height));
  }
  void draw(const Placement& placement, DrawList& list) const override {
    list.commands.emplace_back(
        detail::DrawPicture{picture_.source() ? picture_.source() : StillPixels::of(picture_),
                            placement.target_from_content, bounds(), placement.tint});
  }

 private:
  Picture picture_;
};

/// Repeats the last column and row up to multiples of `grid`, so that every mipmap halves exactly.
Image padded(const Image& image, int grid) {
  const auto round_up = [grid](int side) { return (side + grid - 1) / grid * grid; };
  Image result({round_up(image.size.width), round_up(image.size.height)});
  for (int y = 0; y < result.size.height; ++y) {
    const Rgba8* row = &image.at(0, std::min(y, image.size.height - 1));
    Rgba8* end = std::copy_n(row, image.size.width, &result.at(0, y));
    std::fill_n(end, result.size.width - image.size.width, end[-1]);
  }
  return result;
}

}  // namespace

std::unique_ptr<Visual> make_picture_visual(const Picture& picture) {
  return std::make_unique<PictureVisual>(picture);
}

}  // namespace overlay

Picture::Picture(Image image) : size_(image.size) {
  const int longer = std::max(size_.width, size_.height);
  if (size_.empty() || longer > max_image_side || image.pixels.size() != size_.area()) {
    throw Error(
        fmt::format("a picture of {}x{} with {} pixels: each side must be 1 to {}, and "
                    "the pixels must fill it",
                    size_.width, size_.height, image.pixels.size(), max_image_side));
  }
  premultiply(view_of(image));
  // The smallest level is 4 to 8 pixels long, so the padding adds at most a quarter to that side.
  const int levels =
      std::clamp(static_cast<int>(std::bit_width(static_cast<unsigned>(longer))) - 2, 1, 8);
  pixels_ =
      std::make_shared<overlay::StillPixels>(overlay::padded(image, 1 << (levels - 1)), levels);
}

Picture::Picture(std::shared_ptr<PixelSource> source, Size size)
    : size_(size), source_(std::move(source)) {
  if (!source_ || size.empty()) throw Error("a live picture needs a source and a size");
}

const std::filesystem::path& Picture::path() const {
  static const std::filesystem::path none;
  return pixels_ ? pixels_->file : none;
}

Image Picture::image() const {
  if (source_) throw Error("a live picture has no image of its own");
  Image image(size_);
  for (int y = 0; y < size_.height; ++y) {
    std::copy_n(&pixels_->pixels().at(0, y), size_.width, &image.at(0, y));
  }
  unpremultiply(view_of(image));
  return image;
}

Picture load_picture(const std::filesystem::path& path, const ImageOptions& options) {
  Picture picture(load_image(path, options));
  overlay::StillPixels::of(picture)->file = std::filesystem::absolute(path);
  overlay::StillPixels::of(picture)->options = options;
  return picture;
}

Picture detail::load_again(const Picture& picture) {
  return load_picture(picture.path(), overlay::StillPixels::of(picture)->options);
}

}  // namespace gnomon
