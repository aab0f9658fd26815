#include <algorithm>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/vector/internal/canvas.hpp"
#include "gnomon/vector/internal/text_outline.hpp"

#include "visuals/path_morph.hpp"
#include "visuals/visual.hpp"

namespace gnomon::overlay {
namespace {

struct ShapePainter final : Painter {
  Shape shape;
  detail::Canvas canvas;

  void paint(PixelView target, const Affine& pixel_from_content, bool unchanged) override {
    canvas.begin(target.size);
    if (shape.fill.a > 0) {
      canvas.fill(shape.path, {to_rgba8(shape.fill)}, pixel_from_content, shape.fill_rule);
    }
    if (shape.stroke_color.a > 0 && shape.stroke.width > 0) {
      canvas.stroke(shape.path, shape.stroke, {to_rgba8(shape.stroke_color)}, pixel_from_content);
    }
    canvas.finish(target, {.target_is_unchanged = unchanged});
  }
  std::size_t memory() const override { return canvas.stats().memory_bytes; }
};

class TextVisual final : public PaintedVisual {
 public:
  explicit TextVisual(const Text& text) : color_(checked(text).color) { shape(text); }

  ItemContent content() const override { return text_; }
  std::string name() const override { return "text"; }
  bool may_be_slow() const override { return false; }
  Rect bounds() const override { return outline_.bounds; }
  Rect ink() const override { return ink_; }

  bool become(const ItemContent& content, detail::JointChange& change) override {
    const auto* text = std::get_if<Text>(&content);
    if (text == nullptr) return false;
    if (checked(*text) == text_) return true;
    if (text->text != text_.text || text->font != text_.font || text->layout != text_.layout) {
      shape(*text);
    }
    text_.color = text->color;
    change(color_, text->color);
    note_change();
    return true;
  }

  void advance(Seconds delta, DueCallbacks& due) override {
    if (color_.advance(delta, due)) note_change();
  }

  std::unique_ptr<Painter> make_painter() const override {
    return std::make_unique<ShapePainter>();
  }
  void configure(Painter& painter) const override {
    Shape& shape = static_cast<ShapePainter&>(painter).shape;
    shape.path = outline_.path;
    shape.fill = color_.value();
  }

 private:
  static const Text& checked(const Text& text) {
    detail::require_color("Text::color", text.color);
    return text;
  }

  void shape(const Text& text) {
    outline_ = detail::outline_text(text.text, text.font, text.layout);
    ink_ = outline_.path.bounds();
    text_ = text;
  }

  Text text_;
  detail::TextOutline outline_;
  Rect ink_;
  Animated<Color> color_;
};

class ShapeVisual final : public PaintedVisual {
 public:
  explicit ShapeVisual(const Shape& shape)
      : target_(checked(shape)),
        path_(shape.path),
        bounds_(path_.bounds()),
        fill_(shape.fill),
        stroke_color_(shape.stroke_color),
        stroke_width_(shape.stroke.width),
        dash_offset_(shape.stroke.dash_offset) {}

  ItemContent content() const override { return target_; }
  std::string name() const override { return "shape"; }
  bool may_be_slow() const override { return false; }
  Sizing sizing() const override { return Sizing::free; }
  Rect bounds() const override { return bounds_.expanded(half_stroke()); }

  Rect ink() const override {
    const Stroke& stroke = target_.stroke;
    const float corner = stroke.join == LineJoin::miter ? stroke.miter_limit : 1;
    return bounds_.expanded(half_stroke() * std::max(corner, 1.5F));  // A square cap reaches √2.
  }

  bool become(const ItemContent& content, detail::JointChange& change) override {
    const auto* shape = std::get_if<Shape>(&content);
    if (shape == nullptr) return false;
    if (checked(*shape) == target_) return true;
    const bool new_path = shape->path != target_.path;
    target_ = *shape;
    if (new_path) {
      change.restart(progress_, 0.0F, 1.0F);
      if (progress_.moving()) morph_ = PathMorph(path_, target_.path);
      follow_morph();
    }
    change(fill_, shape->fill);
    change(stroke_color_, shape->stroke_color);
    change(stroke_width_, shape->stroke.width);
    change(dash_offset_, shape->stroke.dash_offset);
    note_change();
    return true;
  }

  void advance(Seconds delta, DueCallbacks& due) override {
    const bool morphing = progress_.advance(delta, due);
    if (morphing) follow_morph();
    if (std::max({morphing, fill_.advance(delta, due), stroke_color_.advance(delta, due),
                  stroke_width_.advance(delta, due), dash_offset_.advance(delta, due)})) {
      note_change();
    }
  }

  std::unique_ptr<Painter> make_painter() const override {
    return std::make_unique<ShapePainter>();
  }
  void configure(Painter& painter) const override {
    Shape& shape = static_cast<ShapePainter&>(painter).shape;
    shape.path = path_;
    shape.fill = fill_.value();
    shape.fill_rule = target_.fill_rule;
    shape.stroke_color = stroke_color_.value();
    shape.stroke = target_.stroke;
    shape.stroke.width = stroke_width_.value();
    shape.stroke.dash_offset = dash_offset_.value();
  }

 private:
  static const Shape& checked(const Shape& shape) {
    detail::require_color("Shape::fill", shape.fill);
    detail::require_color("Shape::stroke_color", shape.stroke_color);
    detail::require_at_least("Stroke::width", shape.stroke.width, 0);
    detail::require_finite("Stroke::dash_offset", shape.stroke.dash_offset);
    for (const Vec2 point : shape.path.points()) {
      detail::require_between("a coordinate of Shape::path", std::abs(point.x) + std::abs(point.y),
                              0, 1e15);
    }
    return shape;
  }

  float half_stroke() const {
    return stroke_color_.value().a > 0 ? std::max(stroke_width_.value(), 0.0F) / 2 : 0;
  }

  void follow_morph() {
    if (progress_.moving()) {
      morph_.evaluate(progress_.value(), path_);
    } else {
      path_ = target_.path;
      morph_ = {};
    }
    bounds_ = path_.bounds();
  }

  Shape target_;
  Path path_;
  Rect bounds_;
  PathMorph morph_;
  Animated<float> progress_;
  Animated<Color> fill_;
  Animated<Color> stroke_color_;
  Animated<float> stroke_width_;
  Animated<float> dash_offset_;
};

}  // namespace

std::unique_ptr<Visual> make_text_visual(const Text& text) {
  return std::make_unique<TextVisual>(text);
}

std::unique_ptr<Visual> make_shape_visual(const Shape& shape) {
  return std::make_unique<ShapeVisual>(shape);
}

}  // namespace gnomon::overlay
