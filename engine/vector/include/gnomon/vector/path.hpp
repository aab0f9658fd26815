#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gnomon/core/geometry2d.hpp"

namespace gnomon {

/// Which points a path that crosses itself, or has several contours, encloses.
enum class FillRule : std::uint8_t { non_zero, even_odd };

/// Contours of lines and cubic Bézier curves. Filling closes open contours.
class Path {
 public:
  /// `move` and `line` take one of `points()`, `cubic` three and `close` none.
  enum class Verb : std::uint8_t { move, line, cubic, close };

  /// Starts a contour. A line or curve with no contour to continue starts one at its first point.
  Path& move_to(Vec2 point);
  Path& line_to(Vec2 point);
  Path& quadratic_to(Vec2 control, Vec2 point);
  Path& cubic_to(Vec2 control1, Vec2 control2, Vec2 point);
  Path& close();

  /// Whole contours, clockwise on the screen. `corner_radius` is at most half the shorter side.
  Path& add_rect(const Rect& rect, float corner_radius = 0);
  Path& add_ellipse(const Rect& bounds);
  Path& add_polygon(std::span<const Vec2> corners, bool closed = true);
  Path& add_path(const Path& other, const Affine& transform = {});

  /// Keeps the memory.
  void clear();
  bool empty() const { return verbs_.empty(); }
  std::span<const Verb> verbs() const { return verbs_; }
  std::span<const Vec2> points() const { return points_; }

  /// Around all points, control points included.
  Rect bounds() const;
  /// Whether filling would cover `point`.
  bool contains(Vec2 point, FillRule rule = FillRule::non_zero) const;

  friend bool operator==(const Path&, const Path&) = default;

 private:
  void continue_contour(Vec2 first_point);

  std::vector<Verb> verbs_;
  std::vector<Vec2> points_;
  std::size_t contour_start_ = 0;  ///< In `points_`.
};

}  // namespace gnomon
