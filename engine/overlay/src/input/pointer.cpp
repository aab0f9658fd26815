#include <utility>

#include "input/focus.hpp"
#include "layout/layout.hpp"
#include "visuals/field_visual.hpp"

namespace gnomon {
namespace {

using overlay::ItemState;
using overlay::Layout;
using overlay::notify;

/// The front item at `point`. With `listeners_only`, a hit counts for the nearest item at or above
/// it that has a callback or takes the focus, and is passed over if there is none.
ItemState* find_hit(ItemState& item, const Layout& parent, Vec2 point, bool listeners_only,
                    ItemState* listener = nullptr) {
  if (!item.shown() || !item.given.visible) return nullptr;
  const Layout layout = lay_out(item, parent);
  const std::optional<Affine> local_from_screen = layout.screen_from_local.inverse();
  if (!local_from_screen) return nullptr;
  const bool inside = layout.box.contains(local_from_screen->apply(point));
  if (item.given.clips_children && !inside) return nullptr;

  const bool listens = item.on_hover || item.on_press || item.on_click || item.takes_focus();
  if (listens) listener = &item;
  for (auto child = item.children.rbegin(); child != item.children.rend(); ++child) {
    if (ItemState* hit = find_hit(**child, layout, point, listeners_only, listener)) return hit;
  }
  if (!inside || (item.is_group && !(listeners_only && listens))) return nullptr;
  return listeners_only ? listener : &item;
}

Item handle_at(overlay::OverlayState& overlay, Vec2 point, bool listeners_only) {
  ItemState* hit = find_hit(*overlay.root, screen_layout(overlay), point, listeners_only);
  return hit != nullptr ? hit->handle() : Item();
}

/// The nearest item at or above `item` that can have the focus.
Item focusable_around(const Item& item) {
  ItemState* around = item ? &ItemState::of(item) : nullptr;
  while (around != nullptr && !around->takes_focus()) around = around->parent;
  return around != nullptr ? around->handle() : Item();
}

void put_caret_at(const Item& field, Vec2 point, bool selects) {
  ItemState& item = ItemState::of(field);
  const Layout layout = lay_out(item);
  const Vec2 local = layout.screen_from_local.inverse().value_or(Affine{}).apply(point);
  item.field->caret().move_to(local.x - item.field->scroll_in(layout.box).x, selects);
}

/// A press moves the focus, and so does motion, but not into or out of a text field.
void focus_at_pointer(overlay::OverlayState& overlay, const Item& over, bool pressed,
                      detail::FirstError& errors) {
  const Item wanted = focusable_around(over);
  const bool typing = detail::is_text_field(overlay.focus);
  if (pressed ? wanted || typing : wanted && !typing && !detail::is_text_field(wanted)) {
    give_focus(overlay, wanted, errors);
  }
}

}  // namespace

Item Overlay::hit_test(Vec2 point) const { return handle_at(*state_, point, false); }

bool Overlay::set_pointer(std::optional<Vec2> point, bool down) {
  overlay::OverlayState& state = *state_;
  const bool was_down = std::exchange(state.button_down, down);
  const bool moved = std::exchange(state.pointer, point) != point;
  Item over = point ? handle_at(state, *point, true) : Item();
  // A drag stays with the item that it began on, or with the scene.
  if (down && was_down && over != state.pressed) over = {};
  const Item left = std::exchange(state.hovered, over);
  const Item released = down ? Item() : std::exchange(state.pressed, {});
  if (down && !was_down) state.pressed = over;
  const bool taken = over || state.pressed || released;

  if (point && detail::is_text_field(state.pressed) && (moved || !was_down)) {
    put_caret_at(state.pressed, *point, was_down);
  }

  detail::FirstError errors;
  if (moved || (down && !was_down)) focus_at_pointer(state, over, down && !was_down, errors);
  if (left != over) {
    notify(errors, left, &ItemState::on_hover, false);
    notify(errors, over, &ItemState::on_hover, true);
  }
  if (down && !was_down) notify(errors, over, &ItemState::on_press, true);
  notify(errors, released, &ItemState::on_press, false);
  if (released == over) notify(errors, released, &ItemState::on_click);
  errors.rethrow();
  return taken;
}

}  // namespace gnomon
