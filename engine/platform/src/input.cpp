#include "gnomon/platform/input.hpp"

#include <algorithm>
#include <utility>

#include <glm/geometric.hpp>

#include "gnomon/core/internal/require.hpp"

namespace gnomon {
namespace {

template <class Button>
std::size_t bit_up_to(Button last, std::string_view kind, Button button) {
  detail::require_listed(kind, button, last);
  return static_cast<std::size_t>(button);
}
std::size_t bit(Key key) { return bit_up_to(Key::menu, "the Key", key); }
std::size_t bit(MouseButton button) {
  return bit_up_to(MouseButton::forward, "the MouseButton", button);
}
std::size_t bit(GamepadButton button) {
  return bit_up_to(GamepadButton::left, "the GamepadButton", button);
}

std::size_t gamepad_slot(int index) {
  detail::require_between("the gamepad's index", index, 0, max_gamepads - 1);
  return index;
}

/// Sticks rarely come to rest at 0. The zone is round and the rest is stretched, so direction is
/// kept and there is no jump at its edge.
Vec2 without_dead_zone(Vec2 stick) {
  constexpr float dead_zone = 0.2F;
  const float length = glm::length(stick);
  if (!(length > dead_zone)) return {0, 0};
  return stick / length * std::min(1.0F, (length - dead_zone) / (1 - dead_zone));
}

}  // namespace

void detail::ButtonStates::change(std::size_t button, bool down) {
  if (down) repeated.set(button);
  if (held.test(button) == down) return;
  held.set(button, down);
  (down ? pressed : released).set(button);
}

void detail::ButtonStates::start_frame() {
  pressed.reset();
  repeated.reset();
  released.reset();
}

bool Gamepad::shows(GamepadButton button) const {
  const bool on_d_pad = button >= GamepadButton::up && button <= GamepadButton::left;
  return !in_menu_ || (!on_d_pad && button != GamepadButton::south);
}

bool Gamepad::held(GamepadButton button) const {
  return shows(button) && buttons_.held.test(bit(button));
}
bool Gamepad::pressed(GamepadButton button) const {
  return shows(button) && buttons_.pressed.test(bit(button));
}
bool Gamepad::released(GamepadButton button) const {
  return shows(button) && buttons_.released.test(bit(button));
}
Vec2 Gamepad::left_stick() const {
  return in_menu_ ? Vec2(0) : without_dead_zone(axes_.left_stick);
}
Vec2 Gamepad::right_stick() const { return without_dead_zone(axes_.right_stick); }

bool Input::shows(Key key) const {
  constexpr std::array menu_keys{Key::up,  Key::down,  Key::left,  Key::right,
                                 Key::tab, Key::space, Key::enter, Key::keypad_enter};
  return !keyboard_taken_ && !(in_menu_ && std::ranges::count(menu_keys, key) > 0);
}

bool Input::held(Key key) const { return shows(key) && keys_.held.test(bit(key)); }
bool Input::pressed(Key key) const { return shows(key) && keys_.pressed.test(bit(key)); }
bool Input::released(Key key) const { return shows(key) && keys_.released.test(bit(key)); }
bool Input::repeated(Key key) const { return shows(key) && keys_.repeated.test(bit(key)); }
std::string_view Input::text() const { return keyboard_taken_ ? std::string_view() : text_; }

bool Input::held(MouseButton button) const {
  return !pointer_taken_ && mouse_.held.test(bit(button));
}
bool Input::pressed(MouseButton button) const {
  return !pointer_taken_ && mouse_.pressed.test(bit(button));
}
bool Input::released(MouseButton button) const {
  return !pointer_taken_ && mouse_.released.test(bit(button));
}
Vec2 Input::pointer_motion() const { return pointer_taken_ ? Vec2(0) : motion_; }

Vec2 Input::drag(MouseButton button) const {
  Vec2 sum(0);
  if (pointer_taken_) return sum;
  bool down = held(button);
  for (std::size_t i = events_.size(); i-- > 0;) {  // Back from the state that is known.
    const auto* move = std::get_if<PointerEvent>(&events_[i]);
    const auto* click = std::get_if<MouseButtonEvent>(&events_[i]);
    if (move != nullptr && down) sum += move->motion;
    if (click != nullptr && click->button == button) down = !click->down;
  }
  return sum;
}

Vec2 Input::wheel() const { return pointer_taken_ ? Vec2(0) : wheel_; }

const Gamepad& Input::gamepad(int index) const { return gamepads_[gamepad_slot(index)]; }

std::vector<std::filesystem::path> Input::dropped_files() const {
  std::vector<std::filesystem::path> files;
  for (const InputEvent& event : events_) {
    if (const auto* drop = std::get_if<DropEvent>(&event)) files.push_back(drop->file);
  }
  return files;
}

void Input::take_menu_controls() {
  in_menu_ = true;
  for (Gamepad& gamepad : gamepads_) gamepad.in_menu_ = true;
}

void Input::start_frame() {
  events_.clear();
  keys_.start_frame();
  mouse_.start_frame();
  for (Gamepad& gamepad : gamepads_) {
    gamepad.buttons_.start_frame();
    gamepad.in_menu_ = false;
  }
  text_.clear();
  motion_ = wheel_ = {0, 0};
  pointer_taken_ = keyboard_taken_ = in_menu_ = false;
}

void Input::apply(InputEvent event) {
  std::visit([this](const auto& which) { note(which); }, event);
  events_.push_back(std::move(event));
}

void Input::note(const KeyEvent& event) { keys_.change(bit(event.key), event.down); }

void Input::note(const MouseButtonEvent& event) { mouse_.change(bit(event.button), event.down); }

void Input::note(const PointerEvent& event) {
  pointer_ = event.position;
  motion_ += event.motion;
}

void Input::note(const GamepadButtonEvent& event) {
  gamepads_[gamepad_slot(event.gamepad)].buttons_.change(bit(event.button), event.down);
}

void Input::note(const GamepadEvent& event) {
  Gamepad& gamepad = gamepads_[gamepad_slot(event.gamepad)];
  gamepad.axes_ = event;
  if (event.connected) return;
  gamepad.axes_ = {.connected = false};
  gamepad.buttons_.released |= std::exchange(gamepad.buttons_.held, {});
}

}  // namespace gnomon
