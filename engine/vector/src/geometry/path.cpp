#include "gnomon/vector/path.hpp"

#include "gnomon/vector/internal/cubic.hpp"

#include "flatten.hpp"

namespace gnomon {

Path& Path::move_to(Vec2 point) {
  contour_start_ = points_.size();
  verbs_.push_back(Verb::move);
  points_.push_back(point);
  return *this;
}

void Path::continue_contour(Vec2 first_point) {
  if (verbs_.empty()) {
    move_to(first_point);
  } else if (verbs_.back() == Verb::close) {
    move_to(points_[contour_start_]);
  }
}

Path& Path::line_to(Vec2 point) {
  continue_contour(point);
  verbs_.push_back(Verb::line);
  points_.push_back(point);
  return *this;
}

Path& Path::quadratic_to(Vec2 control, Vec2 point) {
  continue_contour(control);
  return cubic_to(detail::lerp(points_.back(), control, 2.0F / 3),
                  detail::lerp(point, control, 2.0F / 3), point);
}

Path& Path::cubic_to(Vec2 control1, Vec2 control2, Vec2 point) {
  continue_contour(control1);
  verbs_.push_back(Verb::cubic);
  points_.push_back(control1);
  points_.push_back(control2);
  points_.push_back(point);
  return *this;
}

Path& Path::close() {
  if (!verbs_.empty() && verbs_.back() != Verb::close) verbs_.push_back(Verb::close);
  return *this;
}

Path& Path::add_rect(const Rect& rect, float corner_radius) {
  const Vec2 corners[] = {rect.min(), {rect.right(), rect.y}, rect.max(), {rect.x, rect.bottom()}};
  const float radius = std::min({corner_radius, rect.width / 2, rect.height / 2});
  if (!(radius > 0)) return add_polygon(corners);

  Vec2 arriving{0, -radius};
  for (const Vec2& corner : corners) {
    const Vec2 leaving = -detail::left_of(arriving);
    if (&corner == corners) {
      move_to(corner - arriving);
    } else {
      line_to(corner - arriving);
    }
    constexpr float gap = 1 - detail::circle_handle;
    cubic_to(corner - arriving * gap, corner + leaving * gap, corner + leaving);
    arriving = leaving;
  }
  return close();
}

Path& Path::add_ellipse(const Rect& bounds) {
  const Vec2 center = bounds.center();
  const Vec2 radii = bounds.size() / 2.0F;
  Vec2 from{0, -1};
  move_to(center + from * radii);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 to = -detail::left_of(from);
    cubic_to(center + (from + to * detail::circle_handle) * radii,
             center + (to + from * detail::circle_handle) * radii, center + to * radii);
    from = to;
  }
  return close();
}

Path& Path::add_polygon(std::span<const Vec2> corners, bool closed) {
  if (corners.empty()) return *this;
  move_to(corners.front());
  for (const Vec2 corner : corners.subspan(1)) line_to(corner);
  return closed ? close() : *this;
}

Path& Path::add_path(const Path& other, const Affine& transform) {
  if (&other == this) return add_path(Path(other), transform);
  if (other.empty()) return *this;
  const std::size_t first = points_.size();
  contour_start_ = first + other.contour_start_;
  verbs_.insert(verbs_.end(), other.verbs_.begin(), other.verbs_.end());
  points_.insert(points_.end(), other.points_.begin(), other.points_.end());
  const Affine map = transform;  // A copy cannot alias the points, so the loop vectorises.
  for (Vec2& point : std::span(points_).subspan(first)) point = map.apply(point);
  return *this;
}

void Path::clear() {
  verbs_.clear();
  points_.clear();
  contour_start_ = 0;
}

Rect Path::bounds() const { return detail::bounds_of(points_); }

bool Path::contains(Vec2 point, FillRule rule) const {
  const Rect box = bounds();
  if (!box.contains(point)) return false;
  detail::Polygons polygons;
  detail::flatten(*this, {}, std::max(box.width, box.height) * 1e-4F, polygons);
  int winding = 0;
  polygons.for_each_edge([&](Vec2 from, Vec2 to) {
    if ((from.y <= point.y) == (to.y <= point.y)) return;
    const bool downwards = to.y > from.y;
    if ((detail::cross(to - from, point - from) > 0) == downwards) winding += downwards ? 1 : -1;
  });
  return rule == FillRule::non_zero ? winding != 0 : winding % 2 != 0;
}

}  // namespace gnomon
