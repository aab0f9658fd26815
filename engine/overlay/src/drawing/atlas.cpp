#include "drawing/atlas.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/lottie/rasterizer.hpp"

namespace gnomon {
namespace overlay {
namespace {

constexpr int atlas_levels = 3;
/// A pixel of the smallest level. Frames are aligned to it and this far apart, so that no level
/// shifts a frame or mixes two.
constexpr int atlas_grid = 1 << (atlas_levels - 1);
constexpr double most_frames = 100'000;

int on_grid(double length) { return static_cast<int>(std::ceil(length / atlas_grid)) * atlas_grid; }

struct TrimmedFrame {
  Image image;
  int left = 0;
  int top = 0;

  friend bool operator==(const TrimmedFrame&, const TrimmedFrame&) = default;
};

void copy_pixels(const Image& from, int from_x, int from_y, Size size, Rgba8* to, int stride) {
  for (int y = 0; y < size.height; ++y) {
    std::copy_n(&from.at(from_x, from_y + y), size.width,
                to + static_cast<std::size_t>(y) * stride);
  }
}

TrimmedFrame trim(const Image& frame) {
  int left = frame.size.width;
  int top = frame.size.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < frame.size.height; ++y) {
    for (int x = 0; x < frame.size.width; ++x) {
      if (frame.at(x, y).a == 0) continue;
      left = std::min(left, x - x % atlas_grid);
      top = std::min(top, y - y % atlas_grid);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  if (right == 0) return {};
  Image image({on_grid(right) - left, on_grid(bottom) - top});
  copy_pixels(frame, left, top, image.size, image.pixels.data(), image.size.width);
  return {std::move(image), left, top};
}

void require_room(const Atlas& atlas, double width, double height) {
  if (width * height * sizeof(Rgba8) > static_cast<double>(atlas.options.budget_bytes) ||
      std::max(width, height) > max_image_side) {
    throw Error(
        fmt::format("{}: the baked frames do not fit in the budget of {} bytes and in one "
                    "texture; bake fewer clips, or at a smaller scale",
                    name_of(atlas.artwork), atlas.options.budget_bytes));
  }
}

/// Draws a frame at `scale` pixels for each of the artwork's own.
std::function<void(PixelView, double)> frame_drawer(const Artwork& artwork, float scale) {
  const Affine scaling = Affine::scaling(Vec2(scale));
  if (const auto* lottie = std::get_if<Lottie>(&artwork)) {
    return [=, rasterizer = std::make_shared<LottieRasterizer>(*lottie)](PixelView target,
                                                                         double frame) {
      rasterizer->draw(target, frame, scaling, {.threads = 0});
    };
  }
  const Svg& svg = std::get<Svg>(artwork);
  const Affine placement = scaling * Affine::scaling(svg.size() / svg.view_box().size()) *
                           Affine::translation(-svg.view_box().min());
  return [=, rasterizer = std::make_shared<SvgRasterizer>(svg)](PixelView target, double frame) {
    rasterizer->draw(target, Seconds(frame / Svg::frame_rate), placement, {.threads = 0});
  };
}

/// Fills in the clips. A frame that equals the one before is stored once.
std::vector<TrimmedFrame> draw_frames(Atlas& atlas) {
  const Vec2 size = size_of(atlas.artwork) * atlas.options.scale;
  require_room(atlas, size.x, size.y);
  Image canvas({on_grid(size.x), on_grid(size.y)});
  const auto draw = frame_drawer(atlas.artwork, atlas.options.scale);
  std::vector<TrimmedFrame> frames;
  double area = 0;
  for (Atlas::Clip& clip : atlas.clips) {
    const double count = std::max(std::ceil(clip.marker.end - clip.marker.start), 1.0);
    detail::require_between("the number of frames to bake", count, 1, most_frames);
    for (int i = 0; i < count; ++i) {
      draw(view_of(canvas), clip.marker.frame_at(i));
      TrimmedFrame frame = trim(canvas);
      if (frames.empty() || frame != frames.back()) {
        area += static_cast<double>(frame.image.size.area());
        require_room(atlas, std::sqrt(area), std::sqrt(area));
        frames.push_back(std::move(frame));
      }
      clip.cell_of_frame.push_back(frames.size() - 1);
    }
  }
  return frames;
}

/// Fills in the cells and the pixels: shelves of frames, from the tallest down.
void pack(Atlas& atlas, const std::vector<TrimmedFrame>& frames) {
  std::vector<std::size_t> order(frames.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return -frames[i].image.size.height; });
  double area = 0;
  for (const TrimmedFrame& frame : frames) area += static_cast<double>(frame.image.size.area());

  atlas.cells.resize(frames.size());
  Size size{atlas_grid, atlas_grid};
  int x = atlas_grid;
  int y = atlas_grid;
  for (const std::size_t i : order) {
    const auto [width, height] = frames[i].image.size;
    if (width == 0) continue;
    if (x > atlas_grid && x + width > std::sqrt(area) * 1.25) {
      x = atlas_grid;
      y = size.height;
    }
    const Vec2 corner(x, y);
    atlas.cells[i] = {
        Rect::from_corners(corner, corner + Vec2(width, height)).expanded(atlas_grid / 2.0F),
        corner - Vec2(frames[i].left, frames[i].top)};
    x += width + atlas_grid;
    size = {std::max(size.width, x), std::max(size.height, y + height + atlas_grid)};
  }
  require_room(atlas, size.width, size.height);

  Image pixels(size);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Vec2 corner = atlas.cells[i].origin + Vec2(frames[i].left, frames[i].top);
    copy_pixels(frames[i].image, 0, 0, frames[i].image.size,
                &pixels.at(static_cast<int>(corner.x), static_cast<int>(corner.y)), size.width);
  }
  atlas.pixels = std::make_shared<StillPixels>(std::move(pixels), atlas_levels);
}

std::shared_ptr<const Atlas> bake(const Artwork& artwork, const BakeOptions& options) {
  detail::require_between("BakeOptions::scale", options.scale, 1e-4, 1e4);
  auto atlas = std::make_shared<Atlas>(Atlas{artwork, options});
  for (const std::string& name : options.markers)
    atlas->clips.push_back({find_clip(artwork, name)});
  if (atlas->clips.empty()) atlas->clips.push_back({find_clip(artwork, "")});
  pack(*atlas, draw_frames(*atlas));
  return atlas;
}

}  // namespace

const Atlas::Clip* Atlas::clip_with(const LottieMarker& marker) const {
  const auto found = std::ranges::find_if(clips, [&](const Clip& clip) {
    return clip.marker.name.empty() || clip.marker.name == marker.name;
  });
  return found != clips.end() ? &*found : nullptr;
}

const Atlas::Cell& Atlas::cell_at(const LottieMarker& marker, double frame) const {
  const Clip& clip = *clip_with(marker);
  const auto index = static_cast<std::size_t>(std::max(frame - clip.marker.start + 1e-6, 0.0));
  return cells[clip.cell_of_frame[std::min(index, clip.cell_of_frame.size() - 1)]];
}

}  // namespace overlay

BakedSvg::BakedSvg(const Svg& svg, const BakeOptions& options)
    : atlas_(overlay::bake(svg, options)) {}

const Svg& BakedSvg::svg() const { return std::get<Svg>(atlas_->artwork); }
const BakeOptions& BakedSvg::options() const { return atlas_->options; }
std::size_t BakedSvg::memory_bytes() const {
  return atlas_->pixels->pixels().size.area() * sizeof(Rgba8);
}

BakedLottie::BakedLottie(const Lottie& lottie, const BakeOptions& options)
    : atlas_(overlay::bake(lottie, options)) {}

const Lottie& BakedLottie::lottie() const { return std::get<Lottie>(atlas_->artwork); }
const BakeOptions& BakedLottie::options() const { return atlas_->options; }
std::size_t BakedLottie::memory_bytes() const {
  return atlas_->pixels->pixels().size.area() * sizeof(Rgba8);
}

}  // namespace gnomon
