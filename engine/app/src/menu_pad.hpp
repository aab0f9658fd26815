#pragma once

#include <optional>

#include "gnomon/core/time.hpp"
#include "gnomon/overlay/internal/menu.hpp"
#include "gnomon/platform/input.hpp"

namespace gnomon::detail {

/// Moves and confirms the focus by any gamepad. A direction that is held repeats, as a key does.
class MenuPad {
 public:
  /// While there is no menu, so that a stick that is pushed when one opens moves nothing.
  void ignore(const Input& input);
  /// `after` has the event applied.
  void follow(const InputEvent& event, const Input& after, const Item& root);
  void repeat(Seconds delta, const Item& root);

 private:
  std::optional<FocusMove> direction_in(const Input& input) const;

  std::optional<FocusMove> direction_;
  std::optional<Seconds> until_repeat_;
};

}  // namespace gnomon::detail
