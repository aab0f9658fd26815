#include "stroker.hpp"

#include <numbers>

namespace gnomon::detail {
namespace {

/// Browsers stroke such a curve as a line, so a tiny handle that points aside turns no cap.
bool is_straight(const Cubic& curve) {
  const Vec2 chord = curve.p3 - curve.p0;
  const float squared = dot(chord, chord);
  const auto is_on_chord = [&](Vec2 handle) {
    return std::abs(cross(handle, chord)) < squared * 0.002F && dot(handle, chord) >= 0 &&
           dot(handle, chord) <= squared;
  };
  return is_on_chord(curve.p1 - curve.p0) && is_on_chord(curve.p2 - curve.p0);
}

/// Moves a pen, a line across the path, and records where its two ends go. Every part that the pen
/// sweeps is wound the same way, so overlaps never cancel.
class Pen {
 public:
  Pen(const Stroke& stroke, float tolerance, Polygons& out, std::vector<Vec2>& right_side)
      : stroke_(stroke),
        radius_(stroke.width / 2),
        tolerance_(tolerance),
        arc_step_(std::clamp(std::sqrt(8 * tolerance / radius_), 0.02F, 0.8F)),
        arc_cosine_(std::cos(arc_step_)),
        out_(out),
        left_(out.points),
        right_(right_side) {}

  void begin(Vec2 start) {
    start_ = point_ = start;
    started_ = has_segment_ = false;
    right_.clear();
  }

  void line(Vec2 /*from*/, Vec2 to) {
    has_segment_ = true;
    straight_to(to, stroke_.join);
  }

  void cubic(const Cubic& curve) {
    has_segment_ = true;
    const Vec2 first = curve.start_direction();
    if (first == Vec2(0) || out_.is_overfull()) return;
    if (!stroke_.covers_tight_curves && is_straight(curve))
      return straight_to(curve.p3, stroke_.join);
    turn_to(first, stroke_.join);
    const int steps = curve.steps(tolerance_);
    const float step = 1 / static_cast<float>(steps);
    for (int i = 1; i <= steps; ++i) {
      const float t = static_cast<float>(i) * step;
      follow(curve, t - step, i == steps ? 1 : t, 0);
    }
  }

  void end(bool closed) {
    if (!started_) {  // Without length, a contour is only its caps.
      if (stroke_.cap == LineCap::butt || !(has_segment_ || closed)) return;
      turn_to({1, 0}, stroke_.join);
      closed = false;
    }
    if (closed) {
      turn_to(first_direction_, stroke_.join);
      out_.end_polygon();
    } else {
      cap(point_, direction_);
    }
    left_.insert(left_.end(), right_.rbegin(), right_.rend());
    if (!closed) cap(start_, -first_direction_);
    out_.end_polygon();
  }

 private:
  static constexpr int max_halvings = 7;

  Vec2 left_end(Vec2 direction) const { return left_of(direction) * radius_; }

  void record() {
    left_.push_back(point_ + left_end(direction_));
    right_.push_back(point_ - left_end(direction_));
  }

  void straight_to(Vec2 to, LineJoin join) {
    // A step that is only rounding error has no direction to make a join with.
    if (length(to - point_) < tolerance_ * 0.02F) return;
    turn_to(unit(to - point_), join);
    point_ = to;
    record();
  }

  /// The points between `from` and its turn by `angle` about `center`, without either end.
  void arc(std::vector<Vec2>& side, Vec2 center, Vec2 from, float angle) const {
    const float steps = std::ceil(std::abs(angle) / arc_step_);
    if (!(steps > 1) || out_.is_overfull()) return;
    const Affine turn = Affine::rotation(radians(angle / steps));
    for (int i = 1; i < static_cast<int>(steps); ++i) {
      from = turn.apply_to_vector(from);
      side.push_back(center + from);
    }
  }

  void cap(Vec2 at, Vec2 outwards) {
    const Vec2 side = left_end(outwards);
    if (stroke_.cap == LineCap::round) {
      arc(left_, at, side, std::numbers::pi_v<float>);
    } else if (stroke_.cap == LineCap::square) {
      left_.push_back(at + side + outwards * radius_);
      left_.push_back(at - side + outwards * radius_);
    }
  }

  void turn_to(Vec2 direction, LineJoin join) {
    const Vec2 before = std::exchange(direction_, direction);
    if (!started_) {
      started_ = true;
      first_direction_ = direction;
      record();
      return;
    }
    const float sine = cross(before, direction);
    const float cosine = dot(before, direction);
    if (cosine > 0 && std::abs(sine) * radius_ < tolerance_) return;

    const bool clockwise = sine > 0;
    std::vector<Vec2>& outer = clockwise ? left_ : right_;
    const float outwards = clockwise ? 1 : -1;
    (clockwise ? right_ : left_).push_back(point_);
    if (join == LineJoin::round) {
      arc(outer, point_, left_end(before) * outwards,
          std::atan2(std::abs(sine), cosine) * outwards);
    } else if (join == LineJoin::miter &&
               stroke_.miter_limit * stroke_.miter_limit * (1 + cosine) >= 2) {
      outer.push_back(point_ + left_end(before + direction) * (outwards / (1 + cosine)));
    }
    record();
  }

  /// Halves a step until the pen turns little in it.
  void follow(const Cubic& curve, float from, float to, int halvings) {
    const Vec2 direction = curve.direction(to);
    if (dot(direction, direction_) >= arc_cosine_) {
      sweep_to(curve.at(to), direction);
    } else if (halvings < max_halvings) {
      follow(curve, from, (from + to) / 2, halvings + 1);
      follow(curve, (from + to) / 2, to, halvings + 1);
    } else {  // A cusp.
      straight_to(curve.at(to), LineJoin::round);
      if (direction != Vec2(0)) turn_to(direction, LineJoin::round);
    }
  }

  void sweep_to(Vec2 point, Vec2 direction) {
    const Vec2 heading = direction_ + direction;
    const float advance = std::max(dot(point - point_, heading), 0.0F);
    const Vec2 from = left_end(direction_);
    const Vec2 to = left_end(direction);
    const float swing = dot(to - from, heading);
    if (stroke_.covers_tight_curves && std::abs(swing) > advance) {
      // The curve is tighter than the pen is wide, so the inner end moves backwards. Going twice
      // more round the triangle that it sweeps turns that triangle's winding over.
      const float inwards = swing < 0 ? 1 : -1;
      const Vec2 pivot = point_ + from * (inwards * advance / std::abs(swing));
      std::vector<Vec2>& inner = swing < 0 ? left_ : right_;
      inner.insert(inner.end(), {pivot, point + to * inwards, point_ + from * inwards, pivot});
    }
    point_ = point;
    direction_ = direction;
    record();
  }

  const Stroke& stroke_;
  float radius_;
  float tolerance_;
  float arc_step_;  ///< The turn, in radians, for which a chord stays within the tolerance.
  float arc_cosine_;
  Polygons& out_;
  std::vector<Vec2>& left_;
  std::vector<Vec2>& right_;

  Vec2 start_{0};
  Vec2 first_direction_{0};
  Vec2 point_{0};
  Vec2 direction_{0};
  bool started_ = false;
  bool has_segment_ = false;
};

}  // namespace

void Stroker::outline(const Path& path, const Stroke& stroke, const Affine& transform,
                      Budget& dashes, Polygons& out) {
  out.clear();
  const float scale = transform.max_scale();
  Pen pen(stroke, pixel_tolerance / scale, out, right_side_);
  walk(dasher_.apply(path, stroke, scale, dashes), pen);
  const Affine map = transform;
  for (Vec2& point : out.points) point = map.apply(point);
}

float reach_of(const Stroke& stroke) {
  const float cap = stroke.cap == LineCap::square ? std::numbers::sqrt2_v<float> : 1;
  const float join = stroke.join == LineJoin::miter ? stroke.miter_limit : 1;
  return stroke.width / 2 * std::max(cap, join);
}

}  // namespace gnomon::detail
