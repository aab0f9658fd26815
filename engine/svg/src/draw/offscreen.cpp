#include "draw/offscreen.hpp"

#include "report.hpp"

namespace gnomon::svg {

void Offscreen::begin_picture(Size size, int threads) {
  picture_area_ = size.area();
  threads_ = threads;
  // A filter draws its content again, and beyond the target's edges.
  outlines_.reset(limits_.outline_pixels, 4 * picture_area_);
  painted_.reset(limits_.painted_pixels, 256 * picture_area_);
  surfaces_.reset(limits_.surface_pixels, 64 * picture_area_);
  dashes_.reset(limits_.dashes);
  stats_ = {};
}

void Offscreen::end_picture() {
  std::erase_if(kept_, [](const auto& entry) { return !entry.second.used; });
  for (auto& [key, kept] : kept_) kept.used = false;
}

detail::Canvas& Offscreen::canvas(std::size_t depth, Size size) {
  if (depth == canvases_.size()) canvases_.emplace_back().set_limits(limits_);
  canvases_[depth].begin(size);
  return canvases_[depth];
}

void Offscreen::finish(detail::Canvas& canvas, PixelView target, bool target_is_unchanged) {
  canvas.finish(target, {threads_, target_is_unchanged});
  const RasterLimits spent = canvas.spent();
  outlines_.spend(spent.outline_pixels);
  painted_.spend(spent.painted_pixels);
  dashes_.spend(spent.dashes);
  const experimental::RasterStats own = canvas.stats();
  stats_.shapes_rasterized += own.shapes_rasterized;
  stats_.shapes_reused += own.shapes_reused;
  stats_.tiles_painted += own.tiles_painted;
}

void Offscreen::spend(Size size, float cost) {
  // Surfaces are padded to whole blocks.
  const auto area = static_cast<float>(Size{size.width + 8, size.height + 8}.area());
  surfaces_.spend(static_cast<std::size_t>(std::fmin(area * cost, 1e18F)));
}

void Offscreen::require_room(std::size_t pixels) const {
  if (pixels / 2 > 16 * picture_area_ && pixels / 2 > limits_.surface_pixels) {
    Tally(limits_.surface_pixels, "pixels in the results of one filter", "raster.surface_pixels")
        .refuse(0);
  }
}

float Offscreen::largest_area() const {
  return static_cast<float>(std::max<std::size_t>(2 * picture_area_, 2U << 20U));
}

const detail::Bitmap* Offscreen::find(std::uint64_t key) {
  const auto found = kept_.find(key);
  if (found == kept_.end()) return nullptr;
  found->second.used = true;
  ++stats_.surfaces_reused;
  return &found->second.bitmap;
}

const detail::Bitmap& Offscreen::keep(std::uint64_t key, PixelView pixels, bool repeats) {
  ++stats_.surfaces_drawn;
  ++stats_.surfaces_allocated;
  return kept_.emplace(key, Kept{detail::Bitmap(pixels, repeats)}).first->second.bitmap;
}

experimental::RasterStats Offscreen::stats() const {
  experimental::RasterStats stats = stats_;
  for (const detail::Canvas& canvas : canvases_) stats.memory_bytes += canvas.stats().memory_bytes;
  for (const auto& [key, kept] : kept_)
    stats.memory_bytes += kept.bitmap.size().area() * sizeof(Rgba8);
  return stats;
}

}  // namespace gnomon::svg
