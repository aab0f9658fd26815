#pragma once

#include "gnomon/platform/frame.hpp"
#include "gnomon/scene/queries.hpp"

namespace gnomon {

/// Offsets are metres from the subject, whose front is its +Z.
struct FollowCameraOptions {
  DVec3 offset{0, 3, -6};
  DVec3 aim{0, 1, 0};
  /// Whether the offsets turn as the subject does about Y. Otherwise they keep to the world's axes.
  bool turns = true;
  Seconds lag = 150ms;  ///< How long ago the subject was where the camera takes it to be.
  /// Metres. Above 0, a wall behind the subject brings the camera in at once, to stay this far from
  /// it. It should exceed the camera's near plane, and be less than the subject's radius.
  double clearance = 0;
  Seconds recovery = 400ms;  ///< How long it takes to get about two thirds of the way back out.
  /// Which models are walls. The subject, the camera, what is below either, and particles never
  /// are.
  NodeFilter accept;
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
  /// Each is a share of the way that is left: to the subject, and back out from a wall.
  void close_in(double share, double recovered);
  double free_share(DVec3 from, DVec3 way) const;

  Node camera_;
  Node subject_;
  FollowCameraOptions options_;
  DVec3 anchor_{0, 0, 0};
  Angle yaw_;
  double extension_ = 1;  // The share of its distance at which the camera is.
};

}  // namespace gnomon
