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
  const Passage& passage = keys.from.passage;
  const Vec3 change = keys.to.value - keys.from.value;
  if (keys.share == 0 || (change == Vec3(0) && !passage.route)) return keys.from.value;

  Vec3 shares(keys.eased());
  if (passage.route) {  // The easing gives the distance travelled.
    const auto& contour = passage.route->contours().front();
    return {passage.route->at(contour, contour.length * shares.x).point,
            keys.from.value.z + change.z * shares.x};
  }
  for (int axis = 1; passage.per_axis && axis < 3; ++axis) {
    if (change[axis] != 0) shares[axis] = keys.eased(axis);
  }
  return keys.from.value + change * shares;
}

const Bezier& value_at(const Animated<Bezier>& bezier, double time, Bezier& scratch) {
  if (!bezier.is_animated()) return bezier.constant;
  const auto keys = bezier.between(time);
  if (keys.share == 0) return keys.from.value;
  const float share = keys.eased();
  scratch = keys.from.value;
  const std::vector<Vertex>& goal = keys.to.value.vertices;
  for (std::size_t i = 0; i < std::min(scratch.vertices.size(), goal.size()); ++i) {
    Vertex& vertex = scratch.vertices[i];
    vertex = {lerp(vertex.point, goal[i].point, share), lerp(vertex.in, goal[i].in, share),
              lerp(vertex.out, goal[i].out, share)};
  }
  return scratch;
}

const std::vector<float>& value_at(const Animated<std::vector<float>>& list, double time,
                                   std::vector<float>& scratch) {
  if (!list.is_animated()) return list.constant;
  const auto keys = list.between(time);
  const float share = keys.eased();
  scratch = keys.from.value;
  for (std::size_t i = 0; i < std::min(scratch.size(), keys.to.value.size()); ++i) {
    scratch[i] += (keys.to.value[i] - scratch[i]) * share;
  }
  return scratch;
}

float largest(const AnimatedNumber& number) {
  float result = number.is_animated() ? number.keyframes.front().value : number.constant;
  for (const auto& key : number.keyframes) result = std::max(result, key.value);
  return result;
}

}  // namespace gnomon::lottie
