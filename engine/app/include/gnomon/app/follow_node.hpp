#pragma once

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/scene/scene.hpp"

namespace gnomon {

/// Makes the item's position count from where a point of the node, in the node's own space, is on
/// the screen. With `Anchor::bottom` it stands on that point. It is hidden while the point is
/// behind the camera, and once the node is gone.
void follow_node(const Item& item, Node node, DVec3 point = {0, 0, 0});
/// Returns the item to its anchor.
void stop_following(const Item& item, Scene& scene);

/// Places the overlay's items that follow nodes of the camera's scene. `App::draw` does this;
/// other programs call it after `Scene::update` and `Overlay::set_view`.
void place_followers(Node camera, Overlay& overlay);

}  // namespace gnomon
