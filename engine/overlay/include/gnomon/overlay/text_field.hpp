#pragma once

#include <functional>
#include <string>

#include "gnomon/overlay/item.hpp"

namespace gnomon {

/// An item that shows a TextField.
class TextFieldItem : public Item {
 public:
  TextFieldItem() = default;
  /// Throws unless the item shows a text field.
  explicit TextFieldItem(const Item& item);

  std::string text() const;
  /// Puts the caret after a new text, and calls no callback.
  void set_text(std::string text) const;

  /// After each edit by the user, and for Enter or a gamepad's south button. Each replaces the
  /// callback before it.
  void on_change(std::function<void(const std::string& text)> callback) const;
  void on_submit(std::function<void(const std::string& text)> callback) const;
};

}  // namespace gnomon
