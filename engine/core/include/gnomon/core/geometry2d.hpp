#pragma once

#include <optional>

#include "gnomon/core/angle.hpp"
#include "gnomon/core/math.hpp"

namespace gnomon {

/// An axis-aligned rectangle. (x, y) is the top left corner; y points down.
struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  static Rect from_corners(Vec2 min, Vec2 max) {
    return {min.x, min.y, max.x - min.x, max.y - min.y};
  }

  constexpr float right() const { return x + width; }
  constexpr float bottom() const { return y + height; }
  Vec2 min() const { return {x, y}; }
  Vec2 max() const { return {right(), bottom()}; }
  Vec2 size() const { return {width, height}; }
  Vec2 center() const { return {x + width / 2, y + height / 2}; }
  /// Also true when a side is not a number.
  constexpr bool empty() const { return !(width > 0 && height > 0); }
  /// The right and bottom edges are outside.
  bool contains(Vec2 point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
  Rect translated(Vec2 offset) const { return {x + offset.x, y + offset.y, width, height}; }
  constexpr Rect expanded(float margin) const {
    return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
  }
  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// What both cover; empty if they don't overlap.
Rect intersection(const Rect& a, const Rect& b);
/// The smallest rectangle around both. An empty one adds nothing.
Rect united(const Rect& a, const Rect& b);
/// The smallest rectangle around `rect` whose edges are multiples of `grid`.
Rect rounded_out(const Rect& rect, float grid = 1);

/// A 2D affine map: x' = a x + c y + tx, y' = b x + d y + ty, as in SVG's `matrix()`.
/// `outer * inner` applies `inner` first.
struct Affine {
  float a = 1;
  float b = 0;
  float c = 0;
  float d = 1;
  float tx = 0;
  float ty = 0;

  static Affine translation(Vec2 offset) { return {1, 0, 0, 1, offset.x, offset.y}; }
  static Affine scaling(Vec2 factor) { return {factor.x, 0, 0, factor.y, 0, 0}; }
  /// Clockwise on the screen, where y points down.
  static Affine rotation(Angle angle);
  /// Scales `content` evenly so that it just fits in `frame`, and centres it there.
  static Affine fit(const Rect& content, const Rect& frame);

  Vec2 apply(Vec2 p) const { return {a * p.x + c * p.y + tx, b * p.x + d * p.y + ty}; }
  /// Without the translation.
  Vec2 apply_to_vector(Vec2 v) const { return {a * v.x + c * v.y, b * v.x + d * v.y}; }
  /// The bounds of the mapped rectangle.
  Rect apply(const Rect& rect) const;

  constexpr float determinant() const { return a * d - b * c; }
  /// The most by which any length grows.
  float max_scale() const;
  /// Nothing if the map flattens the plane.
  std::optional<Affine> inverse() const;

  friend constexpr Affine operator*(const Affine& m, const Affine& n) {
    return {m.a * n.a + m.c * n.b, m.b * n.a + m.d * n.b,          m.a * n.c + m.c * n.d,
            m.b * n.c + m.d * n.d, m.a * n.tx + m.c * n.ty + m.tx, m.b * n.tx + m.d * n.ty + m.ty};
  }
  friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

}  // namespace gnomon
