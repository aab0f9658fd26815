#pragma once

#include <any>
#include <functional>
#include <optional>

#include "gnomon/overlay/overlay.hpp"

// How `app` ties items to points of a scene, of which this module knows nothing.
namespace gnomon::detail {

/// Makes an item's position count from a point of the screen.
struct Pin {
  std::any subject;               ///< What the item follows.
  std::optional<float> priority;  ///< With one, the item gives way to others that have one.
  std::optional<Vec2> point;      ///< The item is hidden while there is none.
  double depth = 0;               ///< Of equal priorities, the nearer wins.
};

/// For changing it: an item that has given way shows again, until pins are next placed.
std::optional<Pin>& pin_of(const Item& item);
const std::optional<Pin>& read_pin(const Item& item);

/// Has `locate` bring each pin up to date, then hides the items that must give way.
void place_pins(Overlay& overlay, const std::function<void(Pin&)>& locate);

}  // namespace gnomon::detail
