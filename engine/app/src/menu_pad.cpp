#include "menu_pad.hpp"

#include <array>
#include <utility>

#include <glm/geometric.hpp>

namespace gnomon::detail {
namespace {

constexpr Seconds first_repeat{0.4};
constexpr Seconds later_repeat{0.125};
// How far a stick is pushed to start a direction, and to keep it. The gap absorbs a trembling hand.
constexpr float stick_starts = 0.5F;
constexpr float stick_keeps = 0.25F;

struct PadDirection {
  FocusMove move;
  GamepadButton button;
  Vec2 stick;
};

const std::array pad_directions{PadDirection{FocusMove::up, GamepadButton::up, {0, 1}},
                                PadDirection{FocusMove::down, GamepadButton::down, {0, -1}},
                                PadDirection{FocusMove::left, GamepadButton::left, {-1, 0}},
                                PadDirection{FocusMove::right, GamepadButton::right, {1, 0}}};

}  // namespace

std::optional<FocusMove> MenuPad::direction_in(const Input& input) const {
  std::optional<FocusMove> strongest;
  float most = stick_starts;
  for (int index = 0; index < max_gamepads; ++index) {
    const Gamepad& pad = input.gamepad(index);
    for (const PadDirection& way : pad_directions) {
      const float push = pad.held(way.button) ? 1 : glm::dot(pad.left_stick(), way.stick);
      if (way.move == direction_ && push > stick_keeps) return direction_;
      if (push <= most) continue;
      most = push;
      strongest = way.move;
    }
  }
  return strongest;
}

void MenuPad::ignore(const Input& input) {
  direction_ = direction_in(input);
  until_repeat_.reset();
}

void MenuPad::follow(const InputEvent& event, const Input& after, const Item& root) {
  const auto* press = std::get_if<GamepadButtonEvent>(&event);
  if (press == nullptr && !std::holds_alternative<GamepadEvent>(event)) return;
  if (press != nullptr && press->down && press->button == GamepadButton::south) confirm_focus(root);
  const std::optional<FocusMove> now = direction_in(after);
  if (std::exchange(direction_, now) == now) return;
  until_repeat_ = first_repeat;
  if (now) move_focus(root, *now);
}

void MenuPad::repeat(Seconds delta, const Item& root) {
  if (!direction_ || !until_repeat_) return;
  *until_repeat_ -= delta;
  if (*until_repeat_ > Seconds(0)) return;
  until_repeat_ = later_repeat;
  move_focus(root, *direction_);
}

}  // namespace gnomon::detail
