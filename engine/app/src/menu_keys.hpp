#pragma once

#include "gnomon/overlay/internal/menu.hpp"
#include "gnomon/platform/input.hpp"

namespace gnomon::detail {

/// Acts on a key that went down, or repeated, in the overlay of `root`. `before` has the keys that
/// were held until then.
void press_menu_key(const Item& root, Key key, const Input& before);

}  // namespace gnomon::detail
