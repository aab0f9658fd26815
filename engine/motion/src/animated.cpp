#include "gnomon/motion/animated.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/error.hpp"

namespace gnomon {
namespace {

// For each type, `measure` writes from - to in the coordinates that the motion is straight in,
// and `displace` goes back from those to a value.

void measure(float from, float to, double* offset) { *offset = static_cast<double>(from) - to; }
float displace(float to, const double* offset) { return static_cast<float>(to + *offset); }

template <int n, class Scalar>
void measure(const glm::vec<n, Scalar>& from, const glm::vec<n, Scalar>& to, double* offset) {
  for (int i = 0; i < n; ++i) offset[i] = static_cast<double>(from[i]) - to[i];
}

template <int n, class Scalar>
glm::vec<n, Scalar> displace(glm::vec<n, Scalar> to, const double* offset) {
  for (int i = 0; i < n; ++i) to[i] = static_cast<Scalar>(to[i] + offset[i]);
  return to;
}

void measure(Angle from, Angle to, double* offset) {
  // A half turn in floats is a little more than π, and must still go the way that it was asked to.
  const double turn = static_cast<double>(from.radians()) - to.radians();
  *offset =
      std::abs(turn) < std::numbers::pi + 1e-6 ? turn : std::remainder(turn, 2 * std::numbers::pi);
}

Angle displace(Angle to, const double* offset) { return radians(to.radians() + *offset); }

/// As a rotation vector, which makes a tween a slerp.
void measure(const Quat& from, const Quat& to, double* offset) {
  const Quat turn = from * glm::conjugate(to);
  const Vec3 axis = Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0F : 1.0F);
  const float sine = glm::length(axis);
  const float scale = sine > 0 ? 2 * std::atan2(sine, std::abs(turn.w)) / sine : 0;
  measure(axis * scale, Vec3(0), offset);
}

Quat displace(const Quat& to, const double* offset) {
  const Vec3 turn = displace(Vec3(0), offset);
  const float angle = glm::length(turn);
  return angle > 0 ? glm::angleAxis(angle, turn / angle) * to : to;
}

Vec4 weighted_by_alpha(Color c) { return {c.r * c.a, c.g * c.a, c.b * c.a, c.a}; }

void measure(Color from, Color to, double* offset) {
  measure(weighted_by_alpha(from), weighted_by_alpha(to), offset);
}

Color displace(Color to, const double* offset) {
  const Vec4 c = glm::max(displace(weighted_by_alpha(to), offset), 0.0F);
  if (c.a < 1e-6F) return to.with_alpha(0);
  return {c.r / c.a, c.g / c.a, c.b / c.a, std::min(c.a, 1.0F)};
}

Vec4 amounts(const DropShadow& s) { return {s.opacity, s.distance, s.softness, s.softness_scale}; }

void measure(const DropShadow& from, const DropShadow& to, double* offset) {
  measure(from.color, to.color, offset);
  measure(from.angle, to.angle, offset + 4);
  measure(amounts(from), amounts(to), offset + 5);
}

DropShadow displace(const DropShadow& to, const double* offset) {
  const Vec4 mixed = displace(amounts(to), offset + 5);
  return {.color = displace(to.color, offset),
          .opacity = std::clamp(mixed.x, 0.0F, 1.0F),
          .angle = displace(to.angle, offset + 4),
          .distance = mixed.y,
          .softness = std::max(mixed.z, 0.0F),
          .softness_scale = std::max(mixed.w, 0.0F)};
}

template <class T>
bool all_finite(const T& value) {
  if constexpr (std::is_same_v<T, Quat>) {
    return std::isfinite(glm::dot(value, value));
  } else {
    std::array<double, detail::numbers_in<T>> zeros{};
    measure(value, value, zeros.data());
    return std::accumulate(zeros.begin(), zeros.end(), 0.0) == 0;
  }
}

template <class T>
constexpr T initial_value{};
template <>
constexpr Quat initial_value<Quat>{1, 0, 0, 0};  // GLM's default is all zeros.

}  // namespace

template <class T>
Animated<T>::Animated() : Animated(initial_value<T>) {}

template <class T>
Animated<T>::Animated(const T& value) : value_(value), target_(value) {
  if (!all_finite(value)) throw Error("an animated value must be finite");
}

template <class T>
void Animated<T>::set(const T& target, const Transition& transition) {
  detail::DueCallbacks due;
  retarget(target, transition, due);
  detail::run_callbacks(due);
}

template <class T>
void Animated<T>::update(Seconds delta) {
  detail::check_time_step(delta);
  detail::DueCallbacks due;
  advance(delta, due);
  detail::run_callbacks(due);
}

template <class T>
void Animated<T>::retarget(const T& target, const Transition& transition,
                           detail::DueCallbacks& due) {
  if (target != target_ || transition.immediate()) restart(value_, target, transition, due);
}

template <class T>
void Animated<T>::restart(T start, const T& target, const Transition& transition,
                          detail::DueCallbacks& due) {
  if (!all_finite(target)) throw Error("an animated value must be finite");
  const bool at_rest = offset_ == Coordinates{} && start_velocity_ == Coordinates{};
  const detail::Takeover takeover =
      detail::Flight(transition).takeover(at_rest ? detail::Flight() : flight_, flight_.time());
  detail::Flight next(transition, takeover);
  const detail::MotionWeights now =
      takeover.keeps_velocity ? flight_.weights() : detail::MotionWeights{};
  const Coordinates old_offset = offset_;
  measure(start, target, offset_.data());
  for (std::size_t i = 0; i < offset_.size(); ++i) {
    start_velocity_[i] = next.start_velocity(
        now.a_rate * old_offset[i] + now.b_rate * start_velocity_[i], offset_[i]);
  }
  value_ = start;
  target_ = target;
  if (transition.total_duration().count() == 0) value_ = target_;
  flight_.interrupt(due);
  flight_ = std::move(next);
}

template <class T>
bool Animated<T>::advance(Seconds delta, detail::DueCallbacks& due) {
  if (!moving()) return false;
  flight_.advance(delta, due);
  if (!moving()) {
    value_ = target_;
  } else if (flight_.time() > 0) {
    const detail::MotionWeights now = flight_.weights();
    Coordinates offset;
    for (std::size_t i = 0; i < offset.size(); ++i) {
      offset[i] = now.a * offset_[i] + now.b * start_velocity_[i];
    }
    value_ = displace(target_, offset.data());
  }
  return true;
}

template class Animated<float>;
template class Animated<Vec2>;
template class Animated<Vec3>;
template class Animated<Vec4>;
template class Animated<DVec3>;
template class Animated<Angle>;
template class Animated<Quat>;
template class Animated<Color>;
template class Animated<DropShadow>;

}  // namespace gnomon
