#pragma once

#include <memory>

#include "items/item_state.hpp"

namespace gnomon::overlay {

/// An item's artwork at a fixed size, for materials. It is drawn when the renderer asks for it, so
/// one that is out of sight costs nothing. It keeps its last picture when the item goes.
class TextureSource final : public PixelSource {
 public:
  TextureSource(ItemState& item, Size size) : item_(item.weak_from_this()), size_(size) {}

  std::optional<PixelFrame> acquire(std::uint64_t known_serial) override;
  void release(bool copied) override { raster_->release(copied); }

  std::optional<std::pair<Item, Size>> origin() const;
  const Raster& raster() const { return *raster_; }

 private:
  std::weak_ptr<ItemState> item_;
  Size size_;
  std::shared_ptr<Raster> raster_ = std::make_shared<Raster>();
};

}  // namespace gnomon::overlay
