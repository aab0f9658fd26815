#include "gnomon/vector/internal/path_measure.hpp"

namespace gnomon::detail {

struct PathMeasure::Builder {
  PathMeasure& measure;
  float tolerance;
  float shortest_span;  ///< Of t.
  Contour contour;

  void begin(Vec2 /*start*/) {
    contour = {.first_chord = static_cast<std::uint32_t>(measure.chords_.size())};
  }
  void line(Vec2 from, Vec2 to) {
    measure.segments_.push_back({{from, from, to, to}, true});
    add_chord(to - from, 1);
  }
  void cubic(const Cubic& curve) {
    measure.segments_.push_back({curve, false});
    subdivide(curve, 0, 1);
  }
  void end(bool closed) {
    contour.closed = closed;
    contour.end_chord = measure.chords_.size();
    if (contour.length > 0 && std::isfinite(contour.length)) measure.contours_.push_back(contour);
  }

  bool is_far(Vec2 a, Vec2 b) const {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) > tolerance;
  }
  void subdivide(const Cubic& part, float from, float to) {
    if (to - from > shortest_span && (is_far(part.p1, lerp(part.p0, part.p3, 1.0F / 3)) ||
                                      is_far(part.p2, lerp(part.p0, part.p3, 2.0F / 3)))) {
      const auto [first, second] = part.halves();
      subdivide(first, from, (from + to) / 2);
      subdivide(second, (from + to) / 2, to);
    } else {
      add_chord(part.p3 - part.p0, to);
    }
  }
  void add_chord(Vec2 chord, float end_t) {
    const float end_distance = contour.length + detail::length(chord);
    if (!(end_distance > contour.length)) return;
    contour.length = end_distance;
    measure.chords_.push_back(
        {end_distance, end_t, static_cast<std::uint32_t>(measure.segments_.size() - 1)});
  }
};

void PathMeasure::measure(const Path& path, float tolerance) {
  segments_.clear();
  chords_.clear();
  contours_.clear();
  constexpr float most_chords = 1 << 20;
  const auto segments = static_cast<float>(path.verbs().size());
  Builder builder{*this, tolerance, std::max(segments / most_chords, 1.0F / 256)};
  walk(path, builder);
}

float PathMeasure::length() const {
  float total = 0;
  for (const Contour& contour : contours_) total += contour.length;
  return total;
}

PathMeasure::Position PathMeasure::locate(const Contour& contour, float distance) const {
  const Chord* const first = chords_.data() + contour.first_chord;
  const Chord* const chord =
      std::partition_point(first, chords_.data() + contour.end_chord - 1,
                           [&](const Chord& c) { return c.end_distance < distance; });
  const Chord before = chord == first ? Chord{0, 0, chord->segment} : chord[-1];
  const float start_t = before.segment == chord->segment ? before.end_t : 0;
  const float share = std::clamp(
      (distance - before.end_distance) / (chord->end_distance - before.end_distance), 0.0F, 1.0F);
  return {chord->segment, start_t + (chord->end_t - start_t) * share};
}

Vec2 PathMeasure::point_at(Position position) const {
  const auto& [curve, straight] = segments_[position.segment];
  if (position.t >= 1) return curve.p3;
  return straight ? lerp(curve.p0, curve.p3, position.t) : curve.at(position.t);
}

PathMeasure::Place PathMeasure::at(const Contour& contour, float distance) const {
  const Position position = locate(contour, distance);
  return {point_at(position), segments_[position.segment].curve.direction(position.t)};
}

void PathMeasure::extract(const Contour& contour, float from, float to, Path& out,
                          bool joined) const {
  const Position start = locate(contour, from);
  const Position stop = locate(contour, to);
  if (!joined) out.move_to(point_at(start));
  for (std::uint32_t index = start.segment; index <= stop.segment; ++index) {
    const float t0 = index == start.segment ? start.t : 0;
    const float t1 = index == stop.segment ? stop.t : 1;
    // A sliver of a segment would add a join that depends on rounding.
    if (t1 - t0 < 1e-5F && start.segment != stop.segment) continue;
    const auto& [curve, straight] = segments_[index];
    if (straight) {
      out.line_to(point_at({index, t1}));
    } else {
      const Cubic part = t0 == 0 && t1 == 1 ? curve : curve.between(t0, t1);
      out.cubic_to(part.p1, part.p2, part.p3);
    }
  }
}

}  // namespace gnomon::detail
