#include "layout/layout.hpp"

#include <glm/common.hpp>

#include "layout/flow.hpp"

namespace gnomon::overlay {
namespace {

Vec2 point_of(const Rect& box, Anchor anchor) {
  const int index = static_cast<int>(anchor);
  const int row = index / 3;
  return box.min() + box.size() * Vec2(index % 3, row) / 2.0F;
}

/// The least shift that brings `bounds` into `screen`. If it is too large, its top left shows.
Vec2 shift_into(const Rect& bounds, const Rect& screen) {
  return glm::max(glm::min(screen.max() - bounds.max(), 0.0F), screen.min() - bounds.min());
}

}  // namespace

Layout lay_out(const ItemState& item, const Layout& parent) {
  const Sizing sizing = item.visual->sizing();
  const bool in_flow = is_in_flow(item);
  Layout layout;
  if (sizing == Sizing::free) {
    layout.box = item.visual->bounds();
  } else {
    const Vec2 size = item.fills_parent ? parent.box.size()
                      : in_flow         ? size_in_cell(item)
                                        : measure(item);
    layout.box = Rect::from_corners({0, 0}, size);
    if (sizing == Sizing::fitted) layout.local_from_content = fit_in(*item.visual, layout.box);
  }

  if (item.given.layout) arrange(item, layout.box);

  // `placed` goes to the position, and the item turns about `pivot`.
  Vec2 placed(0);
  Vec2 pivot(0);
  if (item.given.pivot) {
    placed = pivot = layout.local_from_content.apply(*item.given.pivot);
  } else if (sizing != Sizing::free) {
    placed = point_of(layout.box, item.given.anchor);
    pivot = layout.box.center();
  }
  if (in_flow) placed = point_of(layout.box, item.given.anchor);
  Vec2 origin = point_of(in_flow ? item.cell : parent.box, item.given.anchor);
  if (item.pin && item.pin->point) {
    origin = parent.screen_from_local.inverse().value_or(Affine{}).apply(*item.pin->point);
  }

  Affine turn = Affine::scaling(item.stretch.value() * item.scale.value());
  if (item.rotation.value() != Angle()) turn = Affine::rotation(item.rotation.value()) * turn;
  // Grouped so that an item that is neither scaled nor turned gets no rounding from its pivot.
  const Vec2 offset = (origin + item.position.value() - placed) + (pivot - turn.apply(pivot));
  layout.screen_from_local = parent.screen_from_local * Affine::translation(offset) * turn;

  if (item.given.keep_on_screen) {
    const Vec2 shift = shift_into(logical_bounds(item, layout), item.overlay.screen());
    layout.screen_from_local = Affine::translation(shift) * layout.screen_from_local;
  }
  return layout;
}

Layout lay_out(const ItemState& item) {
  return lay_out(item,
                 item.parent != nullptr ? lay_out(*item.parent) : screen_layout(item.overlay));
}

Rect logical_bounds(const ItemState& item, const Layout& layout) {
  Rect bounds = layout.screen_from_local.apply(layout.box);
  if (!item.is_group || !layout.box.empty()) return bounds;
  for (const std::shared_ptr<ItemState>& child : item.children) {
    if (child->shown()) bounds = united(bounds, logical_bounds(*child, lay_out(*child, layout)));
  }
  return bounds;
}

}  // namespace gnomon::overlay
