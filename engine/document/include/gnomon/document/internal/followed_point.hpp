#pragma once

#include "gnomon/overlay/internal/pin.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon::detail {

/// The subject of every Pin: what follow_node, scene files and the panel share.
struct FollowedPoint {
  Node node;
  DVec3 point;  ///< In the node's own space.

  static const FollowedPoint& of(const Pin& pin) {
    return std::any_cast<const FollowedPoint&>(pin.subject);
  }
};

}  // namespace gnomon::detail
