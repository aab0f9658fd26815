#pragma once

#include "editor.hpp"

// The tabs that keep no state of their own.
namespace gnomon {
class Overlay;
}

namespace gnomon::debug {

void show_picture_tab(Editor& editor);
void show_overlay_tab(const Overlay& overlay);

}  // namespace gnomon::debug
