#pragma once

#include "gnomon/vector/internal/canvas.hpp"

namespace gnomon::svg {

/// Where nodes are drawn: on a canvas or, without one, only to find the bounds of their ink.
class Target {
 public:
  Target() = default;
  Target(detail::Canvas& canvas, Size size) : canvas_(&canvas), size_(size) {}

  /// Null while measuring.
  detail::Canvas* canvas() const { return canvas_; }
  Rect area() const { return Rect::from_corners({0, 0}, {size_.width, size_.height}); }

  void add_ink(const Rect& bounds) {
    Layer& layer = layers_.back();
    Rect& ink = layer.mask ? *layer.mask : layer.content;
    ink = united(ink, bounds);
  }
  Rect ink() const { return layers_.front().content; }

  // These are as the canvas's.
  void push_layer(const detail::LayerStyle& style = {}) {
    if (canvas_ != nullptr) return canvas_->push_layer(style);
    layers_.emplace_back();
  }
  void begin_mask(detail::MaskMode mode) {
    if (canvas_ != nullptr) return canvas_->begin_mask(mode);
    layers_.back().mask = Rect{};
  }
  void pop_layer() {
    if (canvas_ != nullptr) return canvas_->pop_layer();
    const Layer layer = layers_.back();
    layers_.pop_back();
    add_ink(layer.mask ? intersection(layer.content, *layer.mask) : layer.content);
  }
  void pop_layer_clipped(const Rect& clip, const Affine& transform) {
    if (canvas_ != nullptr) return canvas_->pop_layer_clipped(clip, transform);
    layers_.back().mask = transform.apply(clip);
    pop_layer();
  }

 private:
  struct Layer {
    Rect content;
    std::optional<Rect> mask;
  };

  detail::Canvas* canvas_ = nullptr;
  Size size_;
  std::vector<Layer> layers_{1};
};

}  // namespace gnomon::svg
