#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "gnomon/motion/easing.hpp"
#include "gnomon/vector/internal/path_measure.hpp"

namespace gnomon::lottie {

/// A corner of a path. Its handles are positions, not offsets.
struct Vertex {
  Vec2 point{0};
  Vec2 in = point;
  Vec2 out = point;
};

struct Bezier {
  std::vector<Vertex> vertices;
  bool closed = false;
};

/// The way from one keyframe to the next.
struct Passage {
  bool hold = false;
  bool per_axis = false;
  std::array<ease::CubicBezier, 3> easing;
  std::unique_ptr<detail::PathMeasure> route;  ///< For a position that moves along a curve.
};

template <class Value>
struct Keyframe {
  double time = 0;
  Value value{};
  Passage passage;
};

template <class Value>
struct Animated {
  /// Two keyframes and the share of the time between them that has passed.
  struct Between {
    const Keyframe<Value>& from;
    const Keyframe<Value>& to;
    float share;

    float eased(int axis = 0) const {
      const ease::CubicBezier& easing = from.passage.easing[axis];
      return easing.x1 == easing.y1 && easing.x2 == easing.y2 ? share : easing(share);
    }
  };

  Value constant{};
  std::vector<Keyframe<Value>> keyframes;  ///< None, or at least two in order of time.

  bool is_animated() const { return !keyframes.empty(); }

  /// Only if it is animated. While a value is held, both keyframes are the same.
  Between between(double time) const {
    if (time >= keyframes.back().time) return {keyframes.back(), keyframes.back(), 0};
    const auto to = std::partition_point(keyframes.begin() + 1, keyframes.end() - 1,
                                         [&](const auto& key) { return key.time <= time; });
    const Keyframe<Value>& from = to[-1];
    if (from.passage.hold || !(time > from.time)) return {from, from, 0};
    return {from, *to, static_cast<float>((time - from.time) / (to->time - from.time))};
  }

  /// Calls `visit` with the constant, or with each keyframe's value.
  template <class Visit>
  void for_each_value(const Visit& visit) {
    if (!is_animated()) visit(constant);
    for (Keyframe<Value>& key : keyframes) visit(key.value);
  }
};

using AnimatedNumber = Animated<float>;
using AnimatedVector = Animated<Vec3>;
using AnimatedColor = Animated<Vec3>;  ///< sRGB from 0 to 1.

float interpolate(const AnimatedNumber& number, double time);
Vec3 interpolate(const AnimatedVector& vector, double time);

inline float value_at(const AnimatedNumber& number, double time) {
  return number.is_animated() ? interpolate(number, time) : number.constant;
}
inline Vec3 value_at(const AnimatedVector& vector, double time) {
  return vector.is_animated() ? interpolate(vector, time) : vector.constant;
}
/// These return the model's own value where they can, and else build it in `scratch`.
const Bezier& value_at(const Animated<Bezier>& bezier, double time, Bezier& scratch);
const std::vector<float>& value_at(const Animated<std::vector<float>>& list, double time,
                                   std::vector<float>& scratch);

/// The largest value that it is given.
float largest(const AnimatedNumber& number);

}  // namespace gnomon::lottie
