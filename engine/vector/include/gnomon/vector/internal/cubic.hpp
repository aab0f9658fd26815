#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "gnomon/vector/path.hpp"

// Curve arithmetic shared by the modules.
namespace gnomon::detail {

inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline Vec2 lerp(Vec2 a, Vec2 b, float t) { return a + (b - a) * t; }
/// A quarter turn, anticlockwise on the screen: outwards from a clockwise contour.
inline Vec2 left_of(Vec2 v) { return {v.y, -v.x}; }
/// Zero for a vector too short to have a direction.
inline Vec2 unit(Vec2 v) {
  const float squared = dot(v, v);
  return squared > 1e-24F ? v * (1 / std::sqrt(squared)) : Vec2(0);
}

/// How far along its tangents the control points of a quarter circle lie, in radii.
inline constexpr float circle_handle = 0.55228475F;

struct Cubic {
  Vec2 p0, p1, p2, p3;

  Vec2 at(float t) const {
    const float s = 1 - t;
    return s * s * (s * p0 + 3 * t * p1) + t * t * (3 * s * p2 + t * p3);
  }
  /// A third of the derivative.
  Vec2 tangent(float t) const {
    return lerp(lerp(p1 - p0, p2 - p1, t), lerp(p2 - p1, p3 - p2, t), t);
  }
  /// Unit tangents that are right even where a control point lies on its end.
  Vec2 start_direction() const { return first_direction(p1 - p0, p2 - p0, p3 - p0); }
  Vec2 end_direction() const { return first_direction(p3 - p2, p3 - p1, p3 - p0); }
  Vec2 direction(float t) const {
    if (t <= 0) return start_direction();
    return t >= 1 ? end_direction() : unit(tangent(t));
  }

  Cubic between(float from, float to) const {
    const Vec2 start = at(from);
    const Vec2 end = at(to);
    return {start, start + tangent(from) * (to - from), end - tangent(to) * (to - from), end};
  }
  std::pair<Cubic, Cubic> halves() const {
    const Vec2 a = (p0 + p1) * 0.5F;
    const Vec2 b = (p1 + p2) * 0.5F;
    const Vec2 c = (p2 + p3) * 0.5F;
    const Vec2 middle = (a + b + b + c) * 0.25F;
    return {{p0, a, (a + b) * 0.5F, middle}, {middle, (b + c) * 0.5F, c, p3}};
  }

  /// How many equal steps of t keep chords within `tolerance` of the curve (Wang's formula).
  int steps(float tolerance) const {
    const Vec2 a = p0 - p1 - p1 + p2;
    const Vec2 b = p1 - p2 - p2 + p3;
    const float count = std::sqrt(0.75F * std::sqrt(std::max(dot(a, a), dot(b, b))) / tolerance);
    return count < 511 ? static_cast<int>(count) + 1 : 512;
  }

 private:
  static Vec2 first_direction(Vec2 near, Vec2 middle, Vec2 far) {
    // A handle that is only rounding error has no direction worth following.
    const float least = dot(far, far) * 1e-8F;
    if (dot(near, near) > least) return unit(near);
    return unit(dot(middle, middle) > least ? middle : far);
  }
};

/// Calls `begin(start)`, then `line(from, to)` or `cubic(curve)` for each segment, then
/// `end(closed)`, for each contour. A closed contour's last line is included if it has a length.
template <class Visitor>
void walk(const Path& path, Visitor& visitor) {
  const Vec2* next = path.points().data();
  const Vec2* start = nullptr;
  for (const Path::Verb verb : path.verbs()) {
    switch (verb) {
      case Path::Verb::move:
        if (start != nullptr) visitor.end(false);
        start = next++;
        visitor.begin(*start);
        break;
      case Path::Verb::line:
        visitor.line(next[-1], next[0]);
        next += 1;
        break;
      case Path::Verb::cubic:
        visitor.cubic(Cubic{next[-1], next[0], next[1], next[2]});
        next += 3;
        break;
      case Path::Verb::close:
        if (start == nullptr) break;
        if (next[-1] != *start) visitor.line(next[-1], *start);
        visitor.end(true);
        start = nullptr;
        break;
    }
  }
  if (start != nullptr) visitor.end(false);
}

}  // namespace gnomon::detail
