#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gnomon/overlay/text_field.hpp"

// What `app` turns keys and gamepads into, of which this module knows nothing. A callback may end
// the overlay, so it is named by its root.
namespace gnomon::detail {

enum class FocusMove : std::uint8_t { up, down, left, right, next, previous };

Item focus_of(const Item& root);
/// `item` may be false.
void set_focus(const Item& root, const Item& item);
/// These two do nothing while no item has the focus.
void move_focus(const Item& root, FocusMove move);
/// Clicks the item, or submits its text.
void confirm_focus(const Item& root);

enum class CaretMove : std::uint8_t { back, forward, word_back, word_forward, start, end };

bool is_text_field(const Item& item);
void move_caret(const TextFieldItem& field, CaretMove move, bool selects);
std::string selected_text(const TextFieldItem& field);
/// Replaces the selection with as much of `text` as the field can hold.
void insert_text(const TextFieldItem& field, std::string_view text);
/// Erases the selection, or else up to where the caret would move.
void erase_text(const TextFieldItem& field, CaretMove move);

}  // namespace gnomon::detail
