#pragma once

#include <optional>

#include "gnomon/platform/frame.hpp"
#include "gnomon/platform/input.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

/// How a FlyCamera answers the user.
struct FlyCameraOptions {
  double speed = 5;  ///< Metres a second. The wheel changes it, and Shift makes it four times that.
  Angle turn_per_pixel = 0.15_deg;
  /// Held to look around. Unset: always, which suits `Window::set_pointer_captured`.
  std::optional<MouseButton> look_button = MouseButton::right;
};

/// Flies a camera: W, A, S and D move along its view, E and Q go up and down, and the mouse looks
/// around. On a gamepad the left stick moves, the triggers go up and down, and the right stick
/// looks. It goes on from wherever else the camera is put.
class FlyCamera {
 public:
  explicit FlyCamera(Node camera, const FlyCameraOptions& options = {});

  void update(const Input& input, const Frame& frame);
  double speed() const { return options_.speed; }

 private:
  Node camera_;
  FlyCameraOptions options_;
};

}  // namespace gnomon
