#pragma once

#include "gnomon/motion/animated.hpp"
#include "gnomon/platform/frame.hpp"
#include "gnomon/platform/input.hpp"
#include "gnomon/scene/bounds.hpp"

namespace gnomon {

/// Where a camera stands, as seen from the point that it looks at.
struct Orbit {
  DVec3 target{0, 0, 0};
  double distance = 10;  ///< Metres.
  Angle yaw;             ///< About +Y. At 0 the camera is on the target's +Z side.
  Angle pitch;           ///< Above the horizon.
};

/// Where an OrbitCamera starts to look, and how far the user can take it. Lengths are metres.
struct OrbitCameraOptions {
  DVec3 target{0, 0, 0};
  double min_distance = 1e-6;
  double max_distance = 1e12;
  Angle min_pitch = -90_deg;
  Angle max_pitch = 90_deg;
  bool pans = true;  ///< Whether the user can move the target.
};

/// Turns a camera about a target. Dragging with the left button turns; with the right or middle
/// one, or with Shift, it pans; the wheel zooms. On a gamepad the right stick turns and the
/// triggers zoom.
class OrbitCamera {
 public:
  /// Starts from where `camera` stands, and aims it at the target.
  explicit OrbitCamera(Node camera, const OrbitCameraOptions& options = {});

  void update(const Input& input, const Frame& frame);

  /// Where the camera is, or is going.
  Orbit orbit() const;
  void set(const Orbit& orbit, const Transition& transition = {});
  /// Keeps the direction, and moves so that `bounds` just fits in the camera's viewport of a
  /// picture of this shape.
  void fit(const Bounds& bounds, Size picture, const Transition& transition = {});

 private:
  Orbit present() const;
  void turn(Angle right, Angle down);
  void pan(Vec2 pixels, const Frame& frame);
  float log_of_allowed(double distance) const;
  void place_camera();

  Node camera_;
  OrbitCameraOptions options_;
  Animated<DVec3> target_;
  Animated<float> log_distance_;  // So that zooming feels even at any scale.
  Animated<Angle> yaw_;
  Animated<Angle> pitch_;
  Transition zoom_glide_ = Spring{.period = 250ms, .damping = 1};
  double placed_distance_ = 0;
};

}  // namespace gnomon
