#include "input/focus.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "gnomon/overlay/internal/menu.hpp"

#include "layout/layout.hpp"
#include "visuals/field_visual.hpp"

namespace gnomon {
namespace {

using detail::FocusMove;
using overlay::ItemState;

/// By where its fades are heading, so that a menu answers from the moment that it starts to appear.
bool is_offered(const ItemState& item) {
  return !item.gone && item.given.visible && item.opacity.target() > 0 &&
         (!item.pin || (item.pin->point && !item.crowded_out));
}

/// A text field takes the whole keyboard, so it gets the focus only when it is asked to.
ItemState* first_button(ItemState& item) {
  if (!is_offered(item)) return nullptr;
  if (item.given.focusable && item.field == nullptr) return &item;
  for (const std::shared_ptr<ItemState>& child : item.children) {
    if (ItemState* found = first_button(*child)) return found;
  }
  return nullptr;
}

struct FocusCandidate {
  ItemState* item;
  Rect bounds;
};

void gather_candidates(ItemState& item, const overlay::Layout& parent,
                       std::vector<FocusCandidate>& all) {
  if (!is_offered(item)) return;
  const overlay::Layout layout = lay_out(item, parent);
  if (item.takes_focus()) all.push_back({&item, logical_bounds(item, layout)});
  for (const std::shared_ptr<ItemState>& child : item.children) {
    gather_candidates(*child, layout, all);
  }
}

/// The rectangle, turned or mirrored so that `move` goes along +x.
Rect along_x(Rect rect, FocusMove move) {
  if (move == FocusMove::up || move == FocusMove::down) {
    rect = {rect.y, rect.x, rect.height, rect.width};
  }
  if (move == FocusMove::up || move == FocusMove::left) rect.x = -rect.right();
  return rect;
}

/// The nearest in that direction, or else the farthest in line with `from` in the opposite one.
ItemState* neighbour_of(const FocusCandidate& from, const std::vector<FocusCandidate>& all,
                        FocusMove move) {
  constexpr float sideways_cost = 4;
  const Rect here = along_x(from.bounds, move);
  ItemState* best = from.item;
  std::tuple<bool, float, float> least;
  for (const FocusCandidate& candidate : all) {
    const Rect there = along_x(candidate.bounds, move);
    const float overlap = std::min(here.width, there.width) / 2;  // As when the focused one grows.
    const float distance = there.x - here.right();
    const float aside = std::max({there.y - here.bottom(), here.y - there.bottom(), 0.0F});
    const bool ahead = distance > -overlap;
    const bool wraps = here.x - there.right() > -overlap && aside == 0;
    if (!ahead && !wraps) continue;
    const std::tuple cost(!ahead, distance + sideways_cost * aside,
                          std::abs(there.center().y - here.center().y));
    if (best != from.item && cost >= least) continue;
    best = candidate.item;
    least = cost;
  }
  return best;
}

}  // namespace

ItemState* overlay::focused_item(const OverlayState& overlay) {
  if (!overlay.focus) return nullptr;
  ItemState& item = ItemState::of(overlay.focus);
  for (const ItemState* above = &item; above != nullptr; above = above->parent) {
    if (!is_offered(*above)) return nullptr;
  }
  return item.takes_focus() ? &item : nullptr;
}

void overlay::give_focus(OverlayState& overlay, const Item& item, detail::FirstError& errors) {
  const Item before = std::exchange(overlay.focus, item);
  if (before == item) return;
  if (detail::is_text_field(item)) ItemState::of(item).field->caret();
  notify(errors, before, &ItemState::on_focus, false);
  // That callback may have passed the focus on.
  if (item && overlay.focus == item) notify(errors, item, &ItemState::on_focus, true);
}

void overlay::settle_focus(OverlayState& overlay, detail::FirstError& errors) {
  if (focused_item(overlay) != nullptr) return;
  ItemState* first = first_button(*overlay.root);
  give_focus(overlay, first != nullptr ? first->handle() : Item(), errors);
}

Item detail::focus_of(const Item& root) {
  ItemState* item = root ? focused_item(ItemState::of(root).overlay) : nullptr;
  return item != nullptr ? item->handle() : Item();
}

void detail::set_focus(const Item& root, const Item& item) {
  overlay::OverlayState& owner = ItemState::of(root).overlay;
  if (item != Item()) {
    const ItemState& state = ItemState::of(item);
    if (&state.overlay != &owner) state.fail("it cannot have the focus of another overlay");
    if (!state.takes_focus()) state.fail("it is neither focusable nor a text field");
  }
  FirstError errors;
  give_focus(owner, item, errors);
  errors.rethrow();
}

void detail::move_focus(const Item& root, FocusMove move) {
  const Item focus = focus_of(root);
  if (!focus) return;
  ItemState& top = ItemState::of(root);
  std::vector<FocusCandidate> all;
  gather_candidates(top, screen_layout(top.overlay), all);
  const std::size_t index =
      std::ranges::find(all, &ItemState::of(focus), &FocusCandidate::item) - all.begin();
  ItemState* next = move == FocusMove::next       ? all[(index + 1) % all.size()].item
                    : move == FocusMove::previous ? all[(index + all.size() - 1) % all.size()].item
                                                  : neighbour_of(all[index], all, move);
  set_focus(root, next->handle());
}

void detail::confirm_focus(const Item& root) {
  const Item focus = focus_of(root);
  FirstError errors;
  if (is_text_field(focus)) {
    overlay::notify(errors, focus, &ItemState::on_submit, TextFieldItem(focus).text());
  } else {
    overlay::notify(errors, focus, &ItemState::on_press, true);
    overlay::notify(errors, focus, &ItemState::on_press, false);
    overlay::notify(errors, focus, &ItemState::on_click);
  }
  errors.rethrow();
}

Item Overlay::focus() const { return detail::focus_of(root()); }

void Overlay::set_focus(const Item& item) { detail::set_focus(root(), item); }

}  // namespace gnomon
