#pragma once

#include <vector>

#include "visual.hpp"

namespace gnomon::overlay {

class SvgVisual final : public PaintedVisual {
 public:
  using PaintField = std::optional<Color> SvgOverride::*;

  explicit SvgVisual(Svg svg) : svg_(std::move(svg)) {}

  ItemContent content() const override { return svg_; }
  std::string name() const override { return svg_.name(); }
  Rect bounds() const override { return svg_.view_box(); }
  Vec2 natural_size() const override { return svg_.size(); }
  void advance(Seconds delta, DueCallbacks& due) override;
  std::unique_ptr<Painter> make_painter() const override;
  void configure(Painter& painter) const override;

  void set_paint(std::string_view selector, PaintField field, Color color,
                 const Transition& transition, DueCallbacks& due);
  void reset(std::string_view selector, DueCallbacks& due);
  std::vector<SvgOverride> overrides() const;

 private:
  struct Entry {
    std::string selector;
    PaintField field;
    Animated<Color> color;
  };

  Svg svg_;
  std::vector<Entry> entries_;
};

}  // namespace gnomon::overlay
