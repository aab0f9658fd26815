#pragma once

#include "input/line_editor.hpp"
#include "visuals/visual.hpp"

namespace gnomon::overlay {

/// A text field. Its text is painted, and the GPU draws its box, selection and caret. The content's
/// space is that of the text, from the top left of its line.
class FieldVisual final : public PaintedVisual {
 public:
  explicit FieldVisual(const TextField& field);

  ItemContent content() const override;
  std::string name() const override { return "text field"; }
  bool may_be_slow() const override { return false; }
  Sizing sizing() const override { return Sizing::filled; }
  Rect bounds() const override { return {0, 0, shown_width_, line_height_}; }
  Vec2 default_size() const override;
  float corner_radius() const override { return box_->corner_radius(); }
  Rect ink() const override { return letters_->painted()->ink(); }

  bool become(const ItemContent& content, detail::JointChange& change) override;
  void advance(Seconds delta, DueCallbacks& due) override;

  /// The box alone.
  void draw(const Placement& placement, DrawList& list) const override {
    box_->draw(placement, list);
  }
  /// The selection and the caret, given the text's placement.
  void draw_selection(const Placement& placement, DrawList& list) const;
  std::unique_ptr<Painter> make_painter() const override {
    return letters_->painted()->make_painter();
  }
  void configure(Painter& painter) const override { letters_->painted()->configure(painter); }

  /// Scrolls the caret into view in the item's `box`, and returns where the text then starts.
  Vec2 scroll_in(const Rect& box);
  /// The part of `box` that shows text, if not all of the text fits in it.
  std::optional<Rect> clip_in(const Rect& box) const;

  const LineEditor& editor() const { return editor_; }
  /// For moving the caret, which then starts its blink anew.
  LineEditor& caret();
  /// Returns whether the text changed.
  bool insert(std::string_view text);

 private:
  void take(const TextField& field);
  void show_letters();
  float room_in(const Rect& box) const;

  TextField field_;
  LineEditor editor_;
  std::unique_ptr<Visual> box_;
  std::unique_ptr<Visual> letters_;  // The text, or else the placeholder.
  float shown_width_ = 0;
  float line_height_ = 0;
  float baseline_ = 0;
  float scroll_ = 0;
  Seconds caret_rest_{0};
};

}  // namespace gnomon::overlay
