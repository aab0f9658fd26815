#include "model/animated.hpp"

namespace gnomon::lottie {

using detail::lerp;

float interpolate(const AnimatedNumber& number, double time) {
  const auto keys = number.between(time);
  if (keys.from.value == keys.to.value) return keys.from.value;
  return keys.from.value + (keys.to.value - keys.from.value) * keys.eased();
}

Vec3 interpolate(const AnimatedVector& vector, double time) {
  const auto keys = vector.between(time);
  const Interpolation& interpolation = keys.from.interpolation;
  const Vec3 change = keys.to.value - keys.from.value;
  if (keys.progress == 0 || (change == Vec3(0) && !interpolation.motion_path))
    return keys.from.value;

  Vec3 weights(keys.eased());
  if (interpolation.motion_path) {  // The easing gives the distance travelled.
    const auto& contour = interpolation.motion_path->contours().front();
    return {interpolation.motion_path->at(contour, contour.length * weights.x).point,
            keys.from.value.z + change.z * weights.x};
  }
  for (int axis = 1; interpolation.per_axis && axis < 3; ++axis) {
    if (change[axis] != 0) weights[axis] = keys.eased(axis);
  }
  return keys.from.value + change * weights;
}

const Bezier& value_at(const Animated<Bezier>& bezier, double time, Bezier& scratch) {
  if (!bezier.is_animated()) return bezier.constant;
  const auto keys = bezier.between(time);
  if (keys.progress == 0) return keys.from.value;
  const float weight = keys.eased();
  scratch = keys.from.value;
  const std::vector<Vertex>& goal = keys.to.value.vertices;
  for (std::size_t i = 0; i < std::min(scratch.vertices.size(), goal.size()); ++i) {
    Vertex& vertex = scratch.vertices[i];
    vertex = {lerp(vertex.point, goal[i].point, weight), lerp(vertex.in, goal[i].in, weight),
              lerp(vertex.out, goal[i].out, weight)};
  }
  return scratch;
}

const ColorRamp& value_at(const Animated<ColorRamp>& ramp, double time, ColorRamp& scratch) {
  if (!ramp.is_animated()) return ramp.constant;
  const auto keys = ramp.between(time);
  const float weight = keys.eased();
  scratch = keys.from.value;
  const std::vector<float>& goal = keys.to.value.numbers;
  for (std::size_t i = 0; i < std::min(scratch.numbers.size(), goal.size()); ++i) {
    scratch.numbers[i] += (goal[i] - scratch.numbers[i]) * weight;
  }
  return scratch;
}

float largest(const AnimatedNumber& number) {
  float result = -HUGE_VALF;
  for_each_value(number, [&](float value) { result = std::max(result, value); });
  return result;
}

std::size_t most_vertices(const Animated<Bezier>& bezier) {
  std::size_t count = 0;
  for_each_value(bezier, [&](const Bezier& b) { count = std::max(count, b.vertices.size()); });
  return count;
}

void subtract_from(float offset, AnimatedNumber& number) {
  for_each_value(number, [&](float& value) { value = offset - value; });
  if (!number.binding) return;
  number.binding->scale = -number.binding->scale;
  number.binding->offset = offset - number.binding->offset;
}

}  // namespace gnomon::lottie
