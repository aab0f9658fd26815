#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "items/item_state.hpp"
#include "layout/layout.hpp"
#include "visuals/marks_visual.hpp"

namespace gnomon {
namespace overlay {

Rect MarksVisual::bounds() const {
  Rect all;
  for (const detail::ItemBatch& batch : marks.batches()) {
    all = united(all, detail::DrawMarks::bounds_of(batch));
  }
  return all;
}

void MarksVisual::draw(const Placement& placement, DrawList& list) const {
  for (const detail::ItemBatch& batch : marks.batches()) {
    list.commands.emplace_back(
        detail::DrawMarks{batch, placement.target_from_content, placement.tint});
  }
}

std::optional<std::size_t> MarksVisual::mark_at(Vec2 point) const {
  for (std::size_t i = marks.visible() ? marks.size() : 0; i-- > 0;) {
    const Vec2 offset = point - marks.positions.value(i);
    const Vec2 half = marks.sizes.value(i) / 2.0F;
    if (glm::length(offset) > half.x + half.y) continue;
    const Vec2 upright = Affine::rotation(-marks.rotations.value(i)).apply(offset);
    const float radius = std::min({std::max(marks.corner_radii.value(i), 0.0F), half.x, half.y});
    if (glm::length(glm::max(glm::abs(upright) - half + radius, 0.0F)) <= radius) return i;
  }
  return std::nullopt;
}

}  // namespace overlay

MarkSet::MarkSet()
    : AnimatedSet({{"positions", 2, Vec4(0)},
                   {"sizes", 2, {8, 8, 0, 0}, detail::AttributeKind::size},
                   {"colors", 4, Vec4(1)},
                   {"rotations", 1, Vec4(0), detail::AttributeKind::angle},
                   {"corner_radii", 1, {1e4F, 0, 0, 0}}}) {}

void MarkSet::set(const MarkData& data, const Transition& transition) {
  assign(data.keys,
         {positions.encode(data.positions), sizes.encode(data.sizes), colors.encode(data.colors),
          rotations.encode(data.rotations), corner_radii.encode(data.corner_radii)},
         transition);
}

MarksItem::MarksItem(const Item& item) : Item(item) { operator->(); }

MarkSet* MarksItem::operator->() const {
  return &state().visual_as<overlay::MarksVisual>("marks").marks;
}

std::optional<std::size_t> MarksItem::mark_at(Vec2 point) const {
  const auto& visual = state().visual_as<overlay::MarksVisual>("marks");
  const std::optional<Affine> local_from_screen = lay_out(state()).screen_from_local.inverse();
  return local_from_screen ? visual.mark_at(local_from_screen->apply(point)) : std::nullopt;
}

}  // namespace gnomon
