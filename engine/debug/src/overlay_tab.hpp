#pragma once

namespace gnomon {
class Overlay;
}

namespace gnomon::debug {

void show_overlay_tab(const Overlay& overlay);

}  // namespace gnomon::debug
