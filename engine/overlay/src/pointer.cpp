#include <utility>

#include "gnomon/core/internal/first_error.hpp"

#include "layout.hpp"

namespace gnomon {
namespace {

using overlay::ItemState;
using overlay::Layout;

/// The front item at `point`. With `listeners_only`, a hit counts for the nearest item at or above
/// it that has a callback, and is passed over if there is none.
ItemState* find_hit(ItemState& item, const Layout& parent, Vec2 point, bool listeners_only,
                    ItemState* listener = nullptr) {
  if (!item.shown() || !item.given.visible) return nullptr;
  const Layout layout = lay_out(item, parent);
  const std::optional<Affine> local_from_screen = layout.screen_from_local.inverse();
  if (!local_from_screen) return nullptr;
  const bool inside = layout.box.contains(local_from_screen->apply(point));
  if (item.given.clips_children && !inside) return nullptr;

  const bool listens = item.on_hover || item.on_press || item.on_click;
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

/// Calls a copy, as the callback may replace itself or remove its item.
template <class Function, class... Arguments>
void notify(detail::FirstError& errors, const Item& item, Function ItemState::*member,
            Arguments... arguments) {
  if (!item) return;
  const Function callback = ItemState::of(item).*member;
  if (callback) errors.attempt([&] { callback(arguments...); });
}

}  // namespace

Item Overlay::hit_test(Vec2 point) const { return handle_at(*state_, point, false); }

bool Overlay::set_pointer(std::optional<Vec2> point, bool down) {
  overlay::OverlayState& state = *state_;
  const bool was_down = std::exchange(state.button_down, down);
  Item over = point ? handle_at(state, *point, true) : Item();
  // A drag stays with the item that it began on, or with the scene.
  if (down && was_down && over != state.pressed) over = {};
  const Item left = std::exchange(state.hovered, over);
  const Item released = down ? Item() : std::exchange(state.pressed, {});
  if (down && !was_down) state.pressed = over;
  const bool taken = over || state.pressed || released;

  detail::FirstError errors;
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
