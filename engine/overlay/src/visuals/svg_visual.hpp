#pragma once

#include <vector>

#include "visuals/animation_visual.hpp"

namespace gnomon::overlay {

class SvgVisual final : public PaintedVisual, public Playable {
 public:
  using PaintField = std::optional<Color> SvgOverride::*;

  explicit SvgVisual(const Svg& svg) : Playable(svg, ""), svg_(svg) {}

  ItemContent content() const override { return svg_; }
  std::string name() const override { return svg_.name(); }
  Rect bounds() const override { return svg_.view_box(); }
  Vec2 natural_size() const override { return svg_.size(); }
  void advance(Seconds delta, DueCallbacks& due) override;
  std::unique_ptr<Painter> make_painter() const override;
  void configure(Painter& painter) const override;

  LottieMarker clip_named(std::string_view name) const override { return find_clip(svg_, name); }
  void follow_playback() override;

  void set_paint(std::string_view selector, PaintField field, Color color,
                 const Transition& transition, DueCallbacks& due);
  void reset(std::string_view selector, const Transition& transition, DueCallbacks& due);
  std::vector<SvgOverride> overrides() const;

 private:
  struct Entry {
    std::string selector;
    PaintField field;
    Animated<Color> color;
    Animated<float> weight;  ///< 0 for the file's own paint.
  };

  void drop_faded();

  Svg svg_;
  double frame_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace gnomon::overlay
