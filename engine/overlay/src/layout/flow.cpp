#include "layout/flow.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace gnomon::overlay {
namespace {

/// The axis along which children follow each other.
int main_axis(Flow flow) { return flow == Flow::row ? 0 : 1; }

/// How much of its room a child takes. The others close up as it fades.
float share_of_room(const ItemState& child) {
  return std::clamp(child.presence.value(), 0.0F, 1.0F);
}

Vec2 size_around_children(const ItemState& item) {
  const ItemLayout& layout = *item.given.layout;
  const int axis = main_axis(layout.flow);
  Vec2 size(0);
  float length = 0;
  for (const std::shared_ptr<ItemState>& child : item.children) {
    const float share = share_of_room(*child);
    if (!is_in_flow(*child) || share == 0) continue;
    const Vec2 own = measure(*child);
    size = glm::max(size, own * share);
    length += (own[axis] + layout.gap) * share;
  }
  if (layout.flow != Flow::stack) size[axis] = std::max(length - layout.gap, 0.0F);
  return size + 2.0F * layout.padding;
}

/// `size`, with each side that the item leaves open taken from `other`.
Vec2 with_open_sides(const ItemState& item, Vec2 size, Vec2 other) {
  const Vec2 given = item.size.value();
  return {given.x > 0 ? size.x : other.x, given.y > 0 ? size.y : other.y};
}

}  // namespace

bool is_in_flow(const ItemState& item) {
  return item.parent != nullptr && item.parent->given.layout && !item.pin && !item.fills_parent;
}

Vec2 measure(const ItemState& item) {
  const Sizing sizing = item.visual->sizing();
  if (sizing == Sizing::free) return item.visual->bounds().size();
  const Vec2 size = glm::max(item.size.value(), 0.0F);
  if (sizing == Sizing::fitted || (size.x > 0 && size.y > 0)) return size;
  Vec2 open = item.visual->default_size();
  if (item.given.layout) open = glm::max(open, size_around_children(item));
  return with_open_sides(item, size, open);
}

Vec2 size_in_cell(const ItemState& item) {
  const bool stretches =
      item.parent->given.layout->stretches && item.visual->sizing() == Sizing::filled;
  return stretches ? with_open_sides(item, item.measured, item.cell.size()) : item.measured;
}

void arrange(const ItemState& item, const Rect& box) {
  const ItemLayout& layout = *item.given.layout;
  const int axis = main_axis(layout.flow);
  Vec2 corner = box.min() + layout.padding;
  Vec2 size = glm::max(box.size() - 2.0F * layout.padding, 0.0F);
  for (const std::shared_ptr<ItemState>& child : item.children) {
    if (!is_in_flow(*child)) continue;
    child->measured = measure(*child);
    if (layout.flow != Flow::stack) size[axis] = child->measured[axis];
    child->cell = {corner.x, corner.y, size.x, size.y};
    if (layout.flow != Flow::stack)
      corner[axis] += (size[axis] + layout.gap) * share_of_room(*child);
  }
}

}  // namespace gnomon::overlay
