#pragma once

#include <optional>

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

/// Which point an item follows, and whether it gives way.
struct FollowNodeOptions {
  DVec3 point{0, 0, 0};  ///< In the node's own space.
  /// Items with a priority avoid each other: of two that would overlap, the lower is hidden, or
  /// else the farther.
  std::optional<float> priority;
};

/// Makes the item's position count from where a point of the node is on the screen. With
/// `Anchor::bottom` it stands on that point. It is hidden while the point is behind the camera, and
/// once the node is gone.
void follow_node(const Item& item, Node node, const FollowNodeOptions& options = {});
/// Returns the item to its anchor.
void stop_following(const Item& item);

/// Where add_label puts its text.
struct LabelOptions {
  DVec3 point{0, 0, 0};  ///< In the node's own space.
  float priority = 0;
  Anchor anchor = Anchor::bottom;  ///< The part of the text that is at the point,
  Vec2 offset{0, 0};               ///< or this many logical pixels from it.
};

/// A child of `parent` that follows the node and avoids other labels. It faces the camera, keeps
/// its size, and is not hidden by models.
Item add_label(const Item& parent, Node node, Text text, const LabelOptions& options = {});

/// Places the overlay's items that follow nodes of the camera's scene. `App::draw` does this;
/// other programs call it after `Scene::update` and `Overlay::set_view`.
void place_followers(Node camera, Overlay& overlay);

}  // namespace gnomon
