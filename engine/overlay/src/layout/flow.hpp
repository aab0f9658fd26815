#pragma once

#include "items/item_state.hpp"

// Rows, columns and stacks: see ItemLayout.
namespace gnomon::overlay {

/// Whether its parent's layout places the item.
bool is_in_flow(const ItemState& item);

/// Its size before any stretching. A side of 0 is taken from its children or its content.
Vec2 measure(const ItemState& item);

/// The size of an item that is in its parent's flow, once the parent is arranged.
Vec2 size_in_cell(const ItemState& item);

/// Sets the `cell` of each child of an item that has a layout, and whose own bounds are `box`.
void arrange(const ItemState& item, const Rect& box);

}  // namespace gnomon::overlay
