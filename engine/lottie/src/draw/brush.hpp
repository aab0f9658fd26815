#pragma once

#include <algorithm>
#include <utility>

#include "model/drawing.hpp"

namespace gnomon::lottie {

/// Draws on the canvas. Where LottieSettings turn off layer opacity or layer shadows, it carries
/// the enclosing layers' opacity and shadow down to each fill and stroke.
struct Brush {
  Canvas& canvas;
  bool fades_layers = true;
  float opacity = 1;
  const LayerStyle* shadow = nullptr;

  /// Calls `draw` with a brush, and composites what it draws as one where that makes a difference.
  template <class Draw>
  void group(float group_opacity, BlendMode blend, const Draw& draw) const {
    if (!(group_opacity > 0)) return;
    Brush inner = *this;
    if (!fades_layers) inner.opacity *= std::min(std::exchange(group_opacity, 1.0F), 1.0F);
    const bool is_layer = group_opacity < 1 || blend != BlendMode::normal;
    if (is_layer) canvas.push_layer({.opacity = group_opacity, .blend = blend});
    draw(inner);
    if (is_layer) canvas.pop_layer();
  }

  void fill(const Path& path, Paint paint, const Affine& transform,
            FillRule rule = FillRule::non_zero) const {
    paint.opacity *= opacity;
    with_shadow([&] { canvas.fill(path, paint, transform, rule); });
  }
  void stroke(const Path& path, const Stroke& stroke, Paint paint, const Affine& transform) const {
    paint.opacity *= opacity;
    with_shadow([&] { canvas.stroke(path, stroke, paint, transform); });
  }
  void draw(const Bitmap& bitmap, const Affine& transform) const {
    with_shadow([&] { canvas.draw(bitmap, transform, opacity); });
  }

 private:
  template <class Draw>
  void with_shadow(const Draw& draw) const {
    if (shadow != nullptr) canvas.push_layer(*shadow);
    draw();
    if (shadow != nullptr) canvas.pop_layer();
  }
};

}  // namespace gnomon::lottie
