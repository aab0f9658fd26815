#pragma once

#include "items/item_state.hpp"

namespace gnomon::overlay {

/// Where an item is, in logical pixels. Its children are laid out in its local space.
struct Layout {
  Affine screen_from_local;
  Affine local_from_content;
  Rect box;  ///< Its logical bounds, in local space.
};

Layout lay_out(const ItemState& item, const Layout& parent);
/// The same, from the root down.
Layout lay_out(const ItemState& item);
/// What the root is laid out in.
inline Layout screen_layout(const OverlayState& overlay) { return {.box = overlay.screen()}; }

/// On the screen. A group without a size has those of its children together.
Rect logical_bounds(const ItemState& item, const Layout& layout);

}  // namespace gnomon::overlay
