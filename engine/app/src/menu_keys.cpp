#include "menu_keys.hpp"

#include "gnomon/platform/clipboard.hpp"

namespace gnomon::detail {
namespace {

void press_shortcut(const TextFieldItem& field, Key key) {
  if (key == Key::a) {
    move_caret(field, CaretMove::start, false);
    move_caret(field, CaretMove::end, true);
  } else if (key == Key::v) {
    if (const std::string text = clipboard_text(); !text.empty()) insert_text(field, text);
  } else if ((key == Key::c || key == Key::x) && !selected_text(field).empty()) {
    set_clipboard_text(selected_text(field));
    if (key == Key::x) insert_text(field, "");
  }
}

void press_editing_key(const TextFieldItem& field, Key key, bool shift, bool control) {
  const CaretMove back = control ? CaretMove::word_back : CaretMove::back;
  const CaretMove forward = control ? CaretMove::word_forward : CaretMove::forward;
  switch (key) {
    case Key::left: return move_caret(field, back, shift);
    case Key::right: return move_caret(field, forward, shift);
    case Key::home: return move_caret(field, CaretMove::start, shift);
    case Key::end: return move_caret(field, CaretMove::end, shift);
    case Key::backspace: return erase_text(field, back);
    case Key::del: return erase_text(field, forward);
    default:
      if (control) press_shortcut(field, key);
  }
}

}  // namespace

void press_menu_key(const Item& root, Key key, const Input& before) {
  const bool shift = before.held(Key::left_shift) || before.held(Key::right_shift);
  // Some systems report AltGr as Control with the right Alt.
  const bool control = (before.held(Key::left_control) || before.held(Key::right_control)) &&
                       !before.held(Key::right_alt);
  const Item focus = focus_of(root);
  const bool typing = is_text_field(focus);
  if (key == Key::enter || key == Key::keypad_enter || (key == Key::space && !typing)) {
    if (!before.held(key)) confirm_focus(root);
  } else if (key == Key::tab) {
    move_focus(root, shift ? FocusMove::previous : FocusMove::next);
  } else if (key == Key::up || key == Key::down) {
    move_focus(root, key == Key::up ? FocusMove::up : FocusMove::down);
  } else if (typing && key == Key::escape) {
    if (!before.held(key)) set_focus(root, {});
  } else if (typing) {
    press_editing_key(TextFieldItem(focus), key, shift, control);
  } else if (key == Key::left || key == Key::right) {
    move_focus(root, key == Key::left ? FocusMove::left : FocusMove::right);
  }
}

}  // namespace gnomon::detail
