#pragma once

#include "items/item_state.hpp"

namespace gnomon::overlay {

/// The item with the focus, unless it has since been hidden or removed.
ItemState* focused_item(const OverlayState& overlay);
/// Gives `item`, which may be false, the focus, and calls the callbacks.
void give_focus(OverlayState& overlay, const Item& item, detail::FirstError& errors);
/// Gives the first focusable item that is shown the focus, if no other item has it.
void settle_focus(OverlayState& overlay, detail::FirstError& errors);

}  // namespace gnomon::overlay
