#pragma once

#include <deque>
#include <unordered_map>

#include "gnomon/vector/internal/budget.hpp"
#include "gnomon/vector/internal/canvas.hpp"

namespace gnomon::svg {

/// The canvases of one rasterizer, which share one set of limits, and the filters' results and
/// patterns' tiles that it keeps from one picture for the next.
class Offscreen {
 public:
  explicit Offscreen(const RasterLimits& limits) : limits_(limits) {}

  void begin_picture(Size size, int threads);
  /// Forgets what the picture did not use.
  void end_picture();

  /// The picture's own is at depth 0. The canvas is begun.
  detail::Canvas& canvas(std::size_t depth, Size size);
  void finish(detail::Canvas& canvas, PixelView target, bool target_is_unchanged = false);
  /// For a pass over a surface that takes `cost` times as long as a blur.
  void spend(Size size, float cost);
  /// Throws if this many pixels are too many to hold at once.
  void require_room(std::size_t pixels) const;
  /// A filter or a tile with more pixels is drawn at a lower resolution.
  float largest_area() const;
  int threads() const { return threads_; }

  /// Null if it was not kept.
  const detail::Bitmap* find(std::uint64_t key);
  const detail::Bitmap& keep(std::uint64_t key, PixelView pixels, bool repeats);

  experimental::RasterStats stats() const;

 private:
  struct Kept {
    detail::Bitmap bitmap;
    bool used = true;
  };

  RasterLimits limits_;
  std::size_t picture_area_ = 0;
  int threads_ = 1;
  detail::Budget outlines_{"pixels of outlines", "raster.outline_pixels"};
  detail::Budget painted_{"painted pixels", "raster.painted_pixels"};
  detail::Budget surfaces_{"pixels in the steps of filters and patterns", "raster.surface_pixels"};
  detail::Budget dashes_{"dashes", "raster.dashes"};
  std::deque<detail::Canvas> canvases_;
  std::unordered_map<std::uint64_t, Kept> kept_;
  experimental::RasterStats stats_;
};

}  // namespace gnomon::svg
