#include "geometry/modifiers.hpp"

namespace gnomon::lottie {
namespace {

using detail::cross;
using detail::dot;
using detail::left_of;

constexpr int max_side_steps = 32;

/// The points between two sides that part at an outer corner.
void add_join(Vec2 corner, Vec2 before, Vec2 after, const Offsetter::Settings& settings,
              Bezier& out) {
  const float cosine = dot(before, after);
  if (settings.join == LineJoin::round) {
    const float angle =
        std::copysign(std::atan2(std::abs(cross(before, after)), cosine), settings.amount);
    const float step = std::sqrt(8 * settings.tolerance / std::abs(settings.amount));
    const float steps = std::ceil(std::fmin(std::abs(angle) / step, max_side_steps));
    for (int i = 1; i < static_cast<int>(steps); ++i) {
      const Affine turn = Affine::rotation(radians(angle * static_cast<float>(i) / steps));
      out.vertices.push_back({corner + turn.apply_to_vector(left_of(before)) * settings.amount});
    }
  } else if (settings.join == LineJoin::miter &&
             settings.miter_limit * settings.miter_limit * (1 + cosine) >= 2) {
    out.vertices.push_back({corner + left_of(before + after) * (settings.amount / (1 + cosine))});
  }
}

}  // namespace

void Offsetter::add_side(const detail::Cubic& curve, const Settings& settings) {
  if (curve.start_direction() == Vec2(0)) return;
  // Moving a curve outwards lengthens it, so it needs more steps than the curve itself.
  const float stretch = 1 + std::abs(settings.amount) / (detail::length(curve.p3 - curve.p0) + 1);
  const bool straight = curve.p0 == curve.p1 && curve.p2 == curve.p3;
  const int steps =
      straight ? 1 : std::min(curve.steps(settings.tolerance / stretch), max_side_steps);
  sides_.push_back({points_.size(), points_.size() + steps, curve.p3, curve.start_direction(),
                    curve.end_direction()});
  for (int i = 0; i <= steps; ++i) {
    const float t = static_cast<float>(i) / static_cast<float>(steps);
    points_.push_back(curve.at(t) + left_of(curve.direction(t)) * settings.amount);
  }
}

/// At an inner corner the two sides cross. This shortens both to the crossing nearest the corner.
bool Offsetter::cut_at_crossing(Side& before, Side& after) {
  for (std::size_t i = before.last; i > before.first; --i) {
    const Vec2 a = points_[i] - points_[i - 1];
    for (std::size_t j = after.first; j < after.last; ++j) {
      const Vec2 b = points_[j + 1] - points_[j];
      const Vec2 gap = points_[j] - points_[i - 1];
      const float along_a = cross(gap, b) / cross(a, b);
      const float along_b = cross(gap, a) / cross(a, b);
      if (!(along_a >= 0 && along_a <= 1 && along_b >= 0 && along_b <= 1)) continue;
      points_[i] = points_[j] = points_[i - 1] + a * along_a;
      before.last = i;
      after.first = j;
      return true;
    }
  }
  return false;
}

void Offsetter::offset(const Bezier& contour, const Settings& settings, Bezier& out) {
  points_.clear();
  sides_.clear();
  const std::size_t count = segment_count(contour);
  for (std::size_t i = 0; i < count; ++i) add_side(segment_of(contour, i), settings);
  for (std::size_t i = count; !contour.closed && i-- > 0;) {
    const detail::Cubic curve = segment_of(contour, i);
    add_side({curve.p3, curve.p2, curve.p1, curve.p0}, settings);
  }

  const auto next_of = [&](std::size_t i) -> Side& { return sides_[(i + 1) % sides_.size()]; };
  const auto is_inner = [&](std::size_t i) {
    return cross(sides_[i].end_direction, next_of(i).start_direction) * settings.amount < 0;
  };
  for (std::size_t i = 0; sides_.size() > 1 && i < sides_.size(); ++i) {
    sides_[i].was_cut = is_inner(i) && cut_at_crossing(sides_[i], next_of(i));
  }

  out.vertices.clear();
  out.closed = true;
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    const Side& side = sides_[i];
    const Side& next = next_of(i);
    const bool meets_next = side.was_cut || detail::length(points_[next.first] -
                                                           points_[side.last]) < settings.tolerance;
    for (std::size_t j = side.first; j < side.last; ++j) out.vertices.push_back({points_[j]});
    if (meets_next) continue;
    out.vertices.push_back({points_[side.last]});
    if (is_inner(i)) continue;
    add_join(side.corner, side.end_direction, next.start_direction, settings, out);
  }
}

}  // namespace gnomon::lottie
