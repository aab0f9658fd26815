#include "flatten.hpp"

#include "gnomon/vector/internal/cubic.hpp"

namespace gnomon::detail {
namespace {

struct Flattener {
  Affine transform;
  float tolerance;
  Polygons& out;

  void begin(Vec2 start) { out.points.push_back(transform.apply(start)); }
  void line(Vec2 /*from*/, Vec2 to) { out.points.push_back(transform.apply(to)); }
  void end(bool /*closed*/) { out.end_polygon(); }

  void cubic(const Cubic& source) {
    if (out.is_overfull()) return;
    const Cubic curve{out.points.back(), transform.apply(source.p1), transform.apply(source.p2),
                      transform.apply(source.p3)};
    const Vec2 linear = 3.0F * (curve.p1 - curve.p0);
    const Vec2 quadratic = 3.0F * (curve.p2 - curve.p1) - linear;
    const Vec2 cubed = curve.p3 - curve.p0 - linear - quadratic;
    // Chords between points on a curve all cut its inside. Moving the points outwards by two thirds
    // of that gap, h² / 12 times the second derivative, keeps the area and lets chords be longer.
    const int steps = curve.steps(2 * tolerance);
    const float step = 1 / static_cast<float>(steps);
    const Vec2 start = curve.p0 - quadratic * (step * step / 6);
    const Vec2 slope = linear - cubed * (step * step / 2);
    for (int i = 1; i < steps; ++i) {
      const float t = static_cast<float>(i) * step;
      out.points.push_back(start + t * (slope + t * (quadratic + t * cubed)));
    }
    out.points.push_back(curve.p3);
  }
};

template <class Map>
Rect mapped_bounds(std::span<const Vec2> points, Map map) {
  if (points.empty()) return {};
  Vec2 min = map(points.front());
  Vec2 max = min;
  float sum = 0;  // Comparisons drop a NaN, but a sum keeps it.
  for (const Vec2 source : points) {
    const Vec2 point = map(source);
    min = {min.x < point.x ? min.x : point.x, min.y < point.y ? min.y : point.y};
    max = {max.x > point.x ? max.x : point.x, max.y > point.y ? max.y : point.y};
    sum += point.x + point.y;
  }
  return Rect::from_corners(min, max + sum * 0.0F);
}

}  // namespace

void flatten(const Path& path, const Affine& transform, float tolerance, Polygons& out) {
  out.clear();
  Flattener flattener{transform, tolerance, out};
  walk(path, flattener);
}

Rect bounds_of(std::span<const Vec2> points, const Affine& transform) {
  return mapped_bounds(points, [transform](Vec2 point) { return transform.apply(point); });
}

Rect bounds_of(std::span<const Vec2> points) {
  return mapped_bounds(points, [](Vec2 point) { return point; });
}

}  // namespace gnomon::detail
