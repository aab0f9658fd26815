#pragma once

#include <array>
#include <bitset>
#include <span>
#include <string_view>
#include <vector>

#include "gnomon/platform/input_event.hpp"

namespace gnomon {

namespace detail {

/// One bit for each button of a device.
struct ButtonStates {
  std::bitset<128> held;
  std::bitset<128> pressed;
  std::bitset<128> repeated;
  std::bitset<128> released;

  void change(std::size_t button, bool down);
  void start_frame();
};

}  // namespace detail

inline constexpr int max_gamepads = 8;

/// One that is not connected is at rest.
class Gamepad {
 public:
  bool connected() const { return axes_.connected; }

  bool held(GamepadButton button) const;
  bool pressed(GamepadButton button) const;
  bool released(GamepadButton button) const;

  /// With y up, at most 1 long, and exactly 0 near the centre.
  Vec2 left_stick() const;
  Vec2 right_stick() const;
  float left_trigger() const { return axes_.left_trigger; }  ///< 0 to 1.
  float right_trigger() const { return axes_.right_trigger; }

 private:
  friend class Input;

  bool shows(GamepadButton button) const;

  detail::ButtonStates buttons_;
  bool in_menu_ = false;
  GamepadEvent axes_{.connected = false};
};

/// What the user did since the last frame. A button is `held` while it is down, and `pressed` or
/// `released` for the one frame in which that changed. A tap shorter than a frame is both pressed
/// and released, so it is never lost. One thread at a time may use it.
class Input {
 public:
  bool held(Key key) const;
  bool pressed(Key key) const;
  bool released(Key key) const;
  /// When pressed, and again at the system's repeat rate while held. For menus.
  bool repeated(Key key) const;
  /// What was typed, in UTF-8. Read it before the next `start_frame` or `apply`.
  std::string_view text() const;

  bool held(MouseButton button) const;
  bool pressed(MouseButton button) const;
  bool released(MouseButton button) const;
  /// Logical pixels from the window's top left.
  Vec2 pointer() const { return pointer_; }
  /// In logical pixels. It goes on past the window's edge while the pointer is captured.
  Vec2 pointer_motion() const;
  /// The part of that which happened while the button was down.
  Vec2 drag(MouseButton button) const;
  /// Notches, or parts of them from a touchpad. Positive y is away from the user.
  Vec2 wheel() const;

  /// `index` is from 0 to `max_gamepads` − 1.
  const Gamepad& gamepad(int index = 0) const;
  std::vector<std::filesystem::path> dropped_files() const;

  /// For a user interface: hides the device from the queries above for the rest of the frame, so
  /// that a click on a button does not also turn the camera. `pointer` still says where it is.
  void take_pointer() { pointer_taken_ = true; }
  void take_keyboard() { keyboard_taken_ = true; }
  bool pointer_taken() const { return pointer_taken_; }
  /// @private
  bool keyboard_taken() const { return keyboard_taken_; }
  /// @private Hides the arrows, Tab, Enter and Space, and each d-pad, left stick and south button.
  void take_menu_controls();

  /// Forgets what lasts one frame.
  void start_frame();
  void apply(InputEvent event);
  /// All that was applied in this frame, in order, taken or not. It lasts as `text` does.
  std::span<const InputEvent> events() const { return events_; }

 private:
  bool shows(Key key) const;
  void note(const KeyEvent& event);
  void note(const MouseButtonEvent& event);
  void note(const PointerEvent& event);
  void note(const WheelEvent& event) { wheel_ += event.notches; }
  void note(const TextEvent& event) { text_ += event.text; }
  void note(const DropEvent& /*event*/) {}
  void note(const GamepadButtonEvent& event);
  void note(const GamepadEvent& event);

  std::vector<InputEvent> events_;
  detail::ButtonStates keys_;
  detail::ButtonStates mouse_;
  std::array<Gamepad, max_gamepads> gamepads_;
  std::string text_;
  Vec2 pointer_{-1, -1};
  Vec2 motion_{0, 0};
  Vec2 wheel_{0, 0};
  bool pointer_taken_ = false;
  bool keyboard_taken_ = false;
  bool in_menu_ = false;
};

}  // namespace gnomon
