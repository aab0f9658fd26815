#include "overlay_pointer.hpp"

#include <utility>

namespace gnomon::detail {

void OverlayPointer::begin_frame(Input& input) {
  taken_by_tool_ = input.pointer_taken();
  if (std::exchange(on_button_, false) && !program_drags_) input.take_pointer();
  program_drags_ = input.held(MouseButton::left) || input.held(MouseButton::right) ||
                   input.held(MouseButton::middle);
}

void OverlayPointer::feed(const Input& input, Overlay& overlay) {
  const Item root = overlay.root();  // A click may destroy the overlay.
  const auto report = [&] {
    return root && overlay.set_pointer(taken_by_tool_ ? std::nullopt : point_, down_);
  };
  for (const InputEvent& event : input.events()) {
    if (const auto* move = std::get_if<PointerEvent>(&event)) {
      point_ = move->captured ? std::nullopt : std::optional(move->position);
    }
    const auto* click = std::get_if<MouseButtonEvent>(&event);
    if (click == nullptr || click->button != MouseButton::left) continue;
    down_ = click->down;
    report();
  }
  on_button_ |= report();
}

}  // namespace gnomon::detail
