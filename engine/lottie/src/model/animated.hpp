#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <vector>

#include "gnomon/motion/easing.hpp"
#include "gnomon/vector/internal/path_measure.hpp"

namespace gnomon::lottie {

/// A corner of a path. Its handles are positions, not offsets.
struct Vertex {
  Vec2 point{0};
  Vec2 in = point;
  Vec2 out = point;

  friend bool operator==(const Vertex&, const Vertex&) = default;
};

struct Bezier {
  std::vector<Vertex> vertices;
  bool closed = false;

  friend bool operator==(const Bezier&, const Bezier&) = default;
};

/// A gradient's stops, as the file lists them.
struct ColorRamp {
  std::size_t color_count = 0;
  /// Offset, red, green and blue for each colour stop; then offset and alpha for each alpha stop.
  std::vector<float> numbers;

  friend bool operator==(const ColorRamp&, const ColorRamp&) = default;
};

/// How a value gets from one keyframe to the next.
struct Interpolation {
  bool hold = false;
  bool per_axis = false;
  std::array<ease::CubicBezier, 3> easing;
  std::unique_ptr<detail::PathMeasure> motion_path;  ///< For a position that moves along a curve.
};

template <class Value>
struct Keyframe {
  double time = 0;
  Value value{};
  Interpolation interpolation;
};

/// What stands for a value in the themes of a dotLottie file, which are numbered from 0.
template <class Value>
using Themed = std::vector<std::pair<int, Value>>;

inline constexpr int no_theme = -1;

template <class Value>
const Value& in_theme(const Themed<Value>& themed, int theme, const Value& own) {
  const auto found = std::ranges::find(themed, theme, &std::pair<int, Value>::first);
  return found == themed.end() ? own : found->second;
}

struct ThemeWeight {
  int theme = no_theme;
  float weight = 1;
};
/// Empty, or with weights that add up to 1. There are several only during a transition.
using ThemeMix = std::span<const ThemeWeight>;

/// The theme for what cannot be blended, such as words and images.
inline int dominant_theme(ThemeMix mix) {
  return mix.empty() ? no_theme : std::ranges::max(mix, {}, &ThemeWeight::weight).theme;
}

struct PropertyNode;

template <class Value>
struct Animated {
  /// Two keyframes and the fraction of the time between them that has passed.
  struct Between {
    const Keyframe<Value>& from;
    const Keyframe<Value>& to;
    float progress;

    float eased(int axis = 0) const {
      const ease::CubicBezier& easing = from.interpolation.easing[axis];
      return easing.x1 == easing.y1 && easing.x2 == easing.y2 ? progress : easing(progress);
    }
  };

  /// What takes the place of the keyframes.
  struct Binding {
    const PropertyNode* expression = nullptr;
    float scale = 1;  ///< With `offset`, turns the expression's result into the model's unit.
    float offset = 0;
    Themed<Animated> themed;
  };

  Value constant{};
  std::vector<Keyframe<Value>> keyframes;  ///< None, or at least two in order of time.
  std::unique_ptr<Binding> binding;        ///< Null for nearly all properties.

  bool is_animated() const { return !keyframes.empty(); }
  /// Whether it is `constant` at all times and in all themes.
  bool is_static() const { return !is_animated() && !binding; }
  const PropertyNode* expression() const { return binding ? binding->expression : nullptr; }

  const Animated& in_theme(int theme) const {
    return binding ? lottie::in_theme(binding->themed, theme, *this) : *this;
  }

  /// Only if it is animated. While a value is held, both keyframes are the same.
  Between between(double time) const {
    if (time >= keyframes.back().time) return {keyframes.back(), keyframes.back(), 0};
    const auto to = std::partition_point(keyframes.begin() + 1, keyframes.end() - 1,
                                         [&](const auto& key) { return key.time <= time; });
    const Keyframe<Value>& from = to[-1];
    if (from.interpolation.hold || !(time > from.time)) return {from, from, 0};
    return {from, *to, static_cast<float>((time - from.time) / (to->time - from.time))};
  }

  /// The value of the last keyframe that has been reached.
  const Value& held_at(double time) const {
    return is_animated() ? between(time).from.value : constant;
  }

  /// Calls `visit` with the constant or each keyframe's value, and with those of every theme.
  template <class Self, class Visit>
  friend void for_each_value(
      Self& self, const Visit& visit) requires std::is_same_v<std::remove_const_t<Self>, Animated> {
    if (!self.is_animated()) visit(self.constant);
    for (auto& key : self.keyframes) visit(key.value);
    if (!self.binding) return;
    for (auto& variant : self.binding->themed) for_each_value(variant.second, visit);
  }
};

using AnimatedNumber = Animated<float>;
using AnimatedVector = Animated<Vec3>;
using AnimatedColor = Animated<Vec3>;  ///< sRGB from 0 to 1.

float interpolate(const AnimatedNumber& number, double time);
Vec3 interpolate(const AnimatedVector& vector, double time);

/// The keyframed value, without themes or an expression. `Sampler` adds those.
inline float value_at(const AnimatedNumber& number, double time) {
  return number.is_animated() ? interpolate(number, time) : number.constant;
}
inline Vec3 value_at(const AnimatedVector& vector, double time) {
  return vector.is_animated() ? interpolate(vector, time) : vector.constant;
}
/// These return the model's own value where they can, and else build it in `scratch`.
const Bezier& value_at(const Animated<Bezier>& bezier, double time, Bezier& scratch);
const ColorRamp& value_at(const Animated<ColorRamp>& ramp, double time, ColorRamp& scratch);

/// The keyframed value in a mix of themes.
template <class Value>
Value value_at(const Animated<Value>& animated, double time, ThemeMix mix) {
  if (mix.size() < 2 || !animated.binding || animated.binding->themed.empty()) {
    return value_at(animated.in_theme(dominant_theme(mix)), time);
  }
  Value sum(0);
  for (const ThemeWeight part : mix) {
    sum += value_at(animated.in_theme(part.theme), time) * part.weight;
  }
  return sum;
}

/// The largest value of any keyframe, in any theme.
float largest(const AnimatedNumber& number);
std::size_t most_vertices(const Animated<Bezier>& bezier);
/// Turns each value, an expression's too, into `offset` minus itself.
void subtract_from(float offset, AnimatedNumber& number);

}  // namespace gnomon::lottie
