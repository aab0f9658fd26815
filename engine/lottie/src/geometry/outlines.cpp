#include "geometry/outlines.hpp"

#include <numbers>

namespace gnomon::lottie {
namespace {

/// Keeps the first vertex first.
void reverse_closed(Bezier& bezier) {
  std::reverse(bezier.vertices.begin() + 1, bezier.vertices.end());
  for (Vertex& vertex : bezier.vertices) std::swap(vertex.in, vertex.out);
}

}  // namespace

void add_bezier(const Bezier& bezier, Path& path) {
  if (bezier.vertices.empty()) return;
  path.move_to(bezier.vertices.front().point);
  for (std::size_t i = 0; i < segment_count(bezier); ++i) {
    const detail::Cubic curve = segment_of(bezier, i);
    if (curve.p0 == curve.p1 && curve.p2 == curve.p3) {
      path.line_to(curve.p3);
    } else {
      path.cubic_to(curve.p1, curve.p2, curve.p3);
    }
  }
  if (bezier.closed) path.close();
}

void make_outline(const Rectangle& rectangle, const Sampler& sample, Bezier& out) {
  const Vec2 center = sample(rectangle.center);
  const Vec2 half = Vec2(sample(rectangle.size)) / 2.0F;
  const float radius = std::min({std::abs(half.x), std::abs(half.y), sample(rectangle.radius)});
  const Vec2 round{std::copysign(radius, half.x), std::copysign(radius, half.y)};
  out.vertices.clear();
  out.closed = true;
  Vec2 corner{1, -1};
  Vec2 arriving{1, 0};
  for (int i = 0; i < 4; ++i) {
    const Vec2 leaving = -detail::left_of(arriving);
    const Vec2 point = center + corner * half;
    if (radius > 0) {
      const Vec2 before = point - arriving * round;
      const Vec2 after = point + leaving * round;
      out.vertices.push_back({before, before, detail::lerp(before, point, detail::circle_handle)});
      out.vertices.push_back({after, detail::lerp(after, point, detail::circle_handle)});
    } else {
      out.vertices.push_back({point});
    }
    corner = -detail::left_of(corner);
    arriving = leaving;
  }
  // It starts at the top of its right side.
  if (radius > 0) std::rotate(out.vertices.begin(), out.vertices.begin() + 1, out.vertices.end());
  if (rectangle.reversed) reverse_closed(out);
}

void make_outline(const Ellipse& ellipse, const Sampler& sample, Bezier& out) {
  const Vec2 center = sample(ellipse.center);
  const Vec2 radii = Vec2(sample(ellipse.size)) / 2.0F;
  out.vertices.clear();
  out.closed = true;
  Vec2 outwards{0, -1};
  for (int i = 0; i < 4; ++i) {
    const Vec2 onwards = -detail::left_of(outwards);
    const Vec2 point = center + outwards * radii;
    const Vec2 handle = onwards * radii * detail::circle_handle;
    out.vertices.push_back({point, point - handle, point + handle});
    outwards = onwards;
  }
  if (ellipse.reversed) reverse_closed(out);
}

void make_outline(const Polystar& star, const Sampler& sample, Bezier& out) {
  constexpr float full_turn = 2 * std::numbers::pi_v<float>;
  out.vertices.clear();
  out.closed = true;
  const float points = std::floor(sample.count(star.points));
  if (!(points >= 1)) return;
  const int count = static_cast<int>(points) * (star.is_star ? 2 : 1);
  const Vec2 center = sample(star.center);
  const float radii[] = {sample(star.outer_radius), sample(star.inner_radius)};
  const float roundness[] = {sample(star.outer_roundness), sample(star.inner_roundness)};
  const float first_angle = degrees(sample(star.rotation) - 90).radians();
  for (int i = 0; i < count; ++i) {
    const int ring = star.is_star ? i % 2 : 0;
    const float angle = first_angle + full_turn * static_cast<float>(i) / static_cast<float>(count);
    const Vec2 spoke = Vec2(std::cos(angle), std::sin(angle)) * radii[ring];
    const Vec2 handle = detail::left_of(spoke) * (roundness[ring] * full_turn / (4 * points));
    out.vertices.push_back({center + spoke, center + spoke + handle, center + spoke - handle});
  }
  if (star.reversed) reverse_closed(out);
}

}  // namespace gnomon::lottie
