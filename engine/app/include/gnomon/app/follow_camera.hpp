#pragma once

#include "gnomon/platform/frame.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

/// Offsets are metres from the subject, whose front is its +Z.
struct FollowCameraOptions {
  DVec3 offset{0, 3, -6};
  DVec3 aim{0, 1, 0};
  /// Whether the offsets turn as the subject does about Y. Otherwise they keep to the world's axes.
  bool turns = true;
  Seconds lag = 150ms;  ///< How long ago the subject was where the camera takes it to be.
};

/// Keeps a camera behind a moving node, with a level horizon.
class FollowCamera {
 public:
  FollowCamera(Node camera, Node subject, const FollowCameraOptions& options = {});

  /// Call it after moving the subject. Once the subject is gone, the camera stays where it is.
  void update(const Frame& frame);
  /// Catches up at once, as after a respawn.
  void snap();

 private:
  void close_in(double share);

  Node camera_;
  Node subject_;
  FollowCameraOptions options_;
  DVec3 anchor_{0, 0, 0};
  Angle yaw_;
};

}  // namespace gnomon
