#pragma once

#include "gnomon/overlay/marks.hpp"

#include "visuals/visual.hpp"

namespace gnomon::overlay {

class MarksVisual final : public Visual {
 public:
  ItemContent content() const override { return Marks{}; }
  Sizing sizing() const override { return Sizing::free; }
  Rect bounds() const override;
  void advance(Seconds delta, DueCallbacks& due) override { marks.step(delta, due); }
  void draw(const Placement& placement, DrawList& list) const override;

  /// The front mark at a point of the content's space.
  std::optional<std::size_t> mark_at(Vec2 point) const;

  MarkSet marks;
};

}  // namespace gnomon::overlay
