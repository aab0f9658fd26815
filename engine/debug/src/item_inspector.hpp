#pragma once

#include "gnomon/overlay/overlay.hpp"

#include "editor.hpp"

namespace gnomon::debug {

/// The overlay's tree of items, and the options and content of the one that is selected in it.
void show_item_inspector(Editor& editor, const Overlay& overlay, Item& selected);

}  // namespace gnomon::debug
