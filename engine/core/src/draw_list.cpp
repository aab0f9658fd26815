#include "gnomon/core/draw_list.hpp"

#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace gnomon::detail {

Rect DrawMarks::bounds_of(const ItemBatch& batch) {
  const ArrayState& centres = batch.attributes[positions];
  const ArrayState& turns = batch.attributes[rotations];
  Vec2 reach = glm::max(Vec2(batch.attributes[sizes].max), 0.0F) / 2.0F;
  if (turns.min.x != 0 || turns.max.x != 0) reach = Vec2(glm::length(reach));
  return Rect::from_corners(Vec2(centres.min) - reach, Vec2(centres.max) + reach);
}

float blur_reach(const DropShadow& shadow) { return std::ceil(3 * shadow.sigma()) + 1; }

Rect surroundings(const Rect& view) {
  return Rect::from_corners(view.min() - view.size() / 2.0F, view.max() + view.size() / 2.0F);
}

Rect casting_into(const Rect& area, const DropShadow& shadow) {
  const Rect casters = area.translated(-shadow.offset()).expanded(blur_reach(shadow));
  return intersection(united(area, rounded_out(casters)), area.expanded(1024));
}

}  // namespace gnomon::detail
