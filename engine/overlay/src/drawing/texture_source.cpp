#include "drawing/texture_source.hpp"

namespace gnomon {
namespace overlay {

std::optional<PixelFrame> TextureSource::acquire(std::uint64_t known_serial) {
  const std::shared_ptr<ItemState> item = item_.lock();
  if (const PaintedVisual* visual = item ? item->visual->painted() : nullptr) {
    const Rect whole = Rect::from_corners({0, 0}, Vec2(size_.width, size_.height));
    const RasterPlan plan{size_, fit_in(*visual, whole)};
    // A material has nothing to show until the first picture, so that one is not left to a worker.
    if (item->overlay.view.mode == RasterMode::live && !raster_->plan().size.empty()) {
      if (!raster_->shows(*visual)) raster_->start(*visual, plan, {});
    } else if (!raster_->shows(*visual) || !raster_->prepared()) {
      raster_->prepare(*visual, plan);
      raster_->paint();
      raster_->rethrow_failure();
    }
  }
  return raster_->acquire(known_serial);
}

std::optional<std::pair<Item, Size>> TextureSource::origin() const {
  const std::shared_ptr<ItemState> item = item_.lock();
  if (!item || item->gone) return std::nullopt;
  return std::pair(item->handle(), size_);
}

}  // namespace overlay

std::optional<std::pair<Item, Size>> detail::origin_of(const PixelSource& source) {
  const auto* texture = dynamic_cast<const overlay::TextureSource*>(&source);
  return texture != nullptr ? texture->origin() : std::nullopt;
}

}  // namespace gnomon
