#pragma once

#include <array>
#include <optional>
#include <vector>

#include <GLFW/glfw3.h>

#include "gnomon/platform/input.hpp"

namespace gnomon::detail {

/// Device pixels in a logical one.
float display_scale(GLFWwindow* window);
/// GLFW's screen coordinates in a logical pixel. They are device pixels on X11 and Windows, and
/// logical ones on Wayland.
float screen_units_per_pixel(GLFWwindow* window);

/// Turns a GLFW window's callbacks, and the gamepads' states, into events.
class EventSource {
 public:
  explicit EventSource(GLFWwindow* window);
  EventSource(const EventSource&) = delete;
  EventSource& operator=(const EventSource&) = delete;

  void deliver(Input& input);
  /// Keeps the pointer's next jump, as when it is captured, from counting as motion.
  void forget_pointer() { pointer_.reset(); }

 private:
  struct PadState {
    GamepadEvent axes{.connected = false};
    std::array<bool, GLFW_GAMEPAD_BUTTON_LAST + 1> buttons{};
  };

  static EventSource& of(GLFWwindow* window);
  void move_pointer(double x, double y);
  void poll_gamepad(int index);

  GLFWwindow* window_;
  std::vector<InputEvent> queue_;
  std::optional<glm::dvec2> pointer_;
  std::array<PadState, max_gamepads> pads_;
};

}  // namespace gnomon::detail
