#include "geometry/modifiers.hpp"

namespace gnomon::lottie {
namespace {

using detail::left_of;
using detail::length;
using detail::lerp;
using detail::unit;

/// The vertex `step` (1 or −1) further on. An open contour's ends are their own neighbours.
Vec2 neighbour(const Bezier& contour, std::size_t index, int step) {
  const std::size_t count = contour.vertices.size();
  const bool at_end = index == (step > 0 ? count - 1 : 0);
  return contour.vertices[at_end && !contour.closed ? index : (index + count + step) % count].point;
}

}  // namespace

void round_corners(const Bezier& contour, float radius, Bezier& out) {
  out.vertices.clear();
  out.closed = contour.closed;
  for (std::size_t i = 0; i < contour.vertices.size(); ++i) {
    const Vertex& vertex = contour.vertices[i];
    const bool is_end = !contour.closed && (i == 0 || i + 1 == contour.vertices.size());
    if (is_end || vertex.in != vertex.point || vertex.out != vertex.point) {
      out.vertices.push_back(vertex);
      continue;
    }
    const auto towards = [&](int step) {
      const Vec2 way = neighbour(contour, i, step) - vertex.point;
      return vertex.point + unit(way) * std::min(length(way) / 2, radius);
    };
    const Vec2 before = towards(-1);
    const Vec2 after = towards(1);
    out.vertices.push_back({before, before, lerp(before, vertex.point, detail::circle_handle)});
    out.vertices.push_back({after, lerp(after, vertex.point, detail::circle_handle)});
  }
}

void pucker_bloat(const Bezier& contour, float amount, Bezier& out) {
  Vec2 center{0};
  for (const Vertex& vertex : contour.vertices) center += vertex.point;
  center /= static_cast<float>(contour.vertices.size());
  out = contour;
  for (Vertex& vertex : out.vertices) {
    vertex = {lerp(vertex.point, center, amount), lerp(vertex.in, center, -amount),
              lerp(vertex.out, center, -amount)};
  }
}

void zig_zag(const Bezier& contour, float amplitude, int ridges, bool smooth, Bezier& out) {
  out.vertices.clear();
  out.closed = contour.closed;
  const float steps = static_cast<float>(ridges) + 1;
  const float handle_share = smooth ? 1 / (2 * steps) : 0;
  const auto add_peak = [&](Vec2 base, Vec2 direction, float span_before, float span_after) {
    amplitude = -amplitude;
    const Vec2 peak = base + left_of(direction) * amplitude;
    out.vertices.push_back({peak, peak - direction * (span_before * handle_share),
                            peak + direction * (span_after * handle_share)});
  };
  const auto add_corner = [&](std::size_t index) {
    const Vec2 point = contour.vertices[index].point;
    const Vec2 before = neighbour(contour, index, -1);
    const Vec2 after = neighbour(contour, index, 1);
    add_peak(point, unit(after - before), length(point - before), length(after - point));
  };

  add_corner(0);
  for (std::size_t i = 0; i < segment_count(contour); ++i) {
    detail::Cubic curve = segment_of(contour, i);
    // Missing handles are put on the chord, so that ridges on a straight side are evenly spaced.
    if (curve.p1 == curve.p0) curve.p1 = lerp(curve.p0, curve.p3, 1.0F / 3);
    if (curve.p2 == curve.p3) curve.p2 = lerp(curve.p0, curve.p3, 2.0F / 3);
    const float span = length(curve.p3 - curve.p0);
    for (int ridge = 1; ridge <= ridges; ++ridge) {
      const float t = static_cast<float>(ridge) / steps;
      add_peak(curve.at(t), curve.direction(t), span, span);
    }
    add_corner((i + 1) % contour.vertices.size());
  }
}

TrimRange TrimRange::of(const Trim& trim, const Sampler& sample) {
  const float a = saturated(sample(trim.start));
  const float b = saturated(sample(trim.end));
  float start = std::min(a, b) + sample(trim.offset);
  start -= std::floor(start);
  return {start, start + std::abs(b - a)};
}

void add_trimmed(const detail::PathMeasure& path, TrimRange range, float before, float total,
                 Path& out) {
  const float least = total * 1e-6F;
  for (const auto& contour : path.contours()) {
    // The range up to the end of the whole, and what wraps round to its start.
    const float from = std::max(range.start * total - before, 0.0F);
    const float to = std::min(range.end * total - before, contour.length);
    const float wrapped = std::min((range.end - 1) * total - before, contour.length);
    const bool has_first = to - from > least;
    if (has_first) path.extract(contour, from, to, out);
    if (wrapped > least) {
      path.extract(contour, 0, wrapped, out, has_first && contour.closed && to == contour.length);
    }
    const bool whole = (has_first && to - from >= contour.length) || wrapped >= contour.length;
    if (whole && contour.closed) out.close();
    before += contour.length;
  }
}

}  // namespace gnomon::lottie
