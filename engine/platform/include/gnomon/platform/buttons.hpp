#pragma once

namespace gnomon {

// clang-format off
/// A place on the keyboard, named as on a US one. So `w`, `a`, `s` and `d` lie together whatever
/// the layout; for what the user typed, read `Input::text`.
enum class Key {
  a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  digit0, digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  space, apostrophe, comma, minus, period, slash, semicolon, equal,
  left_bracket, backslash, right_bracket, grave,
  escape, enter, tab, backspace, insert, del, right, left, down, up, page_up, page_down, home, end,
  caps_lock, scroll_lock, num_lock, print_screen, pause,
  keypad0, keypad1, keypad2, keypad3, keypad4, keypad5, keypad6, keypad7, keypad8, keypad9,
  keypad_decimal, keypad_divide, keypad_multiply, keypad_subtract, keypad_add, keypad_enter,
  left_shift, left_control, left_alt, left_super,
  right_shift, right_control, right_alt, right_super, menu,
};

/// `back` and `forward` are the buttons at the thumb.
enum class MouseButton { left, right, middle, back, forward };

/// `south` is A on an Xbox pad and the cross on a PlayStation one.
enum class GamepadButton {
  south, east, west, north, left_bumper, right_bumper, back, start, guide,
  left_stick, right_stick, up, right, down, left,
};
// clang-format on

}  // namespace gnomon
