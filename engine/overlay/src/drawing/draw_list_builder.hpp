#pragma once

#include "items/item_state.hpp"

namespace gnomon::overlay {

/// Refills `overlay.list`, and brings the pictures that it refers to up to date.
void build_draw_list(OverlayState& overlay);

}  // namespace gnomon::overlay
