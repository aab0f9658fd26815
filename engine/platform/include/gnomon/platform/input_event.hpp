#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include "gnomon/core/math.hpp"
#include "gnomon/platform/buttons.hpp"

/// @file
/// What a Window feeds to its Input. Tests, replays and programs with windows of their own make
/// these themselves.

namespace gnomon {

/// A key that goes down while it is held is repeating.
struct KeyEvent {
  Key key{};
  bool down = true;
};

/// A mouse button went down or up.
struct MouseButtonEvent {
  MouseButton button{};
  bool down = true;
};

/// In logical pixels, with y down.
struct PointerEvent {
  Vec2 position{0, 0};
  Vec2 motion{0, 0};
  bool captured = false;  ///< Then the position points at nothing.
};

/// The wheel turned, or a touchpad scrolled.
struct WheelEvent {
  Vec2 notches{0, 0};  ///< Positive y is away from the user.
};

/// What was typed, by the keyboard's layout.
struct TextEvent {
  std::string text;  ///< UTF-8.
};

/// A file was dropped on the window.
struct DropEvent {
  std::filesystem::path file;
};

/// A button of one gamepad went down or up.
struct GamepadButtonEvent {
  int gamepad = 0;
  GamepadButton button{};
  bool down = true;
};

/// A gamepad's raw axes. Sticks go from −1 to 1 with y up, and triggers from 0 to 1.
struct GamepadEvent {
  int gamepad = 0;
  bool connected = true;
  Vec2 left_stick{0, 0};
  Vec2 right_stick{0, 0};
  float left_trigger = 0;
  float right_trigger = 0;

  friend bool operator==(const GamepadEvent&, const GamepadEvent&) = default;
};

using InputEvent = std::variant<KeyEvent, MouseButtonEvent, PointerEvent, WheelEvent, TextEvent,
                                DropEvent, GamepadButtonEvent, GamepadEvent>;

}  // namespace gnomon
