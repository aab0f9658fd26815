#pragma once

#include "geometry/outlines.hpp"

// Each modifier replaces `out` with what it makes of one contour.
namespace gnomon::lottie {

void round_corners(const Bezier& contour, float radius, Bezier& out);
/// `amount` is above 0 to bloat and below to pucker.
void pucker_bloat(const Bezier& contour, float amount, Bezier& out);
void zig_zag(const Bezier& contour, float amplitude, int ridges, bool smooth, Bezier& out);

/// Moves contours sideways: outwards, for a clockwise one and an amount above 0. An open contour
/// becomes the outline around itself. The result is a polygon.
class Offsetter {
 public:
  struct Settings {
    float amount = 0;
    LineJoin join = LineJoin::miter;
    float miter_limit = 4;
    float tolerance = 0.1F;
  };

  void offset(const Bezier& contour, const Settings& settings, Bezier& out);

 private:
  /// One segment, moved.
  struct Side {
    std::size_t first = 0;  ///< In `points_`.
    std::size_t last = 0;
    Vec2 corner{0};  ///< Where the segment ended before it was moved.
    Vec2 start_direction{0};
    Vec2 end_direction{0};
    bool was_cut = false;  ///< At its end, where it crosses the next.
  };

  void add_side(const detail::Cubic& curve, const Settings& settings);
  bool cut_at_crossing(Side& before, Side& after);

  std::vector<Vec2> points_;
  std::vector<Side> sides_;
};

/// The part of a path to keep, as shares of its length. It wraps if `end` is above 1.
struct TrimRange {
  float start = 0;
  float end = 1;

  static TrimRange of(const Trim& trim, const Sampler& sample);
  bool keeps_all() const { return end - start >= 1 - 1e-5F; }
  bool keeps_nothing() const { return !(end - start > 1e-5F); }
};

/// Appends what `range` keeps of a path that lies `before` along a whole of length `total`.
void add_trimmed(const detail::PathMeasure& path, TrimRange range, float before, float total,
                 Path& out);

}  // namespace gnomon::lottie
