#include "gnomon/motion/transition.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/first_error.hpp"

namespace gnomon {

struct detail::Curve {
  Easing easing;         ///< Empty for a spring.
  double frequency = 0;  ///< Undamped, in radians per second.
  double damping = 0;
  double duration = 0;
  double delay = 0;
  Callback on_start;
  Callback on_end;
  Callback on_interrupt;
};

namespace {

using detail::Curve;
using detail::MotionWeights;

double checked_seconds(Seconds time, const char* name) {
  if (!std::isfinite(time.count()) || time.count() < 0) {
    throw Error(fmt::format("{} must be finite and not negative, but is {} s", name, time.count()));
  }
  return time.count();
}

MotionWeights tween_weights(const Curve& curve, double time) {
  constexpr float step = 1.0F / 512;
  const auto t = static_cast<float>(time / curve.duration);
  const float before = std::max(t - step, 0.0F);
  const float after = std::min(t + step, 1.0F);
  const float slope = (curve.easing(after) - curve.easing(before)) / (after - before);
  const MotionWeights weights{.a = 1 - curve.easing(t),
                              .a_rate = static_cast<float>(-slope / curve.duration)};
  // An easing that gives no number holds the target, so that no NaN gets into a scene.
  return std::isfinite(weights.a + weights.a_rate) ? weights : MotionWeights{};
}

/// The cubic Hermite curve from a position and a velocity to rest. Restarted all the time, it
/// trails a target by 2/3 of the way that this goes in the duration.
MotionWeights chase_weights(double duration, double time) {
  const double t = time / duration;
  const double left = 1 - t;
  return {static_cast<float>(left * left * (1 + 2 * t)), static_cast<float>(time * left * left),
          static_cast<float>(-6 * t * left / duration), static_cast<float>(left * (1 - 3 * t))};
}

/// Whether a tween that is restarted every `interval` is slower than a linear one, which trails a
/// target by the way that this goes in the duration.
bool falls_behind(const Curve& curve, double interval) {
  const auto t = static_cast<float>(std::clamp(interval / curve.duration, 1e-3, 1.0));
  return curve.easing(t) < 0.999F * t;
}

/// The closed form of x'' + 2 ζ ω x' + ω² x = 0: `a` starts from x = 1, and `b` from x' = 1.
MotionWeights spring_weights(const Curve& curve, double time) {
  const double omega = curve.frequency;
  const double decay = curve.damping * omega;
  const double split = omega * std::sqrt(std::abs(1 - curve.damping * curve.damping));
  double even = std::exp(-decay * time);
  double b = even * time;
  if (curve.damping < 1) {
    b = even * std::sin(split * time) / split;
    even *= std::cos(split * time);
  } else if (curve.damping > 1) {
    const double slow = std::exp((split - decay) * time);
    const double fast = std::exp(-(split + decay) * time);
    b = (slow - fast) / (2 * split);
    even = (slow + fast) / 2;
  }
  return {static_cast<float>(even + decay * b), static_cast<float>(b),
          static_cast<float>(-omega * omega * b), static_cast<float>(even - decay * b)};
}

/// When a ten-thousandth of the swing is left. A spring's energy only falls, so bisection finds it.
double settling_time(const Curve& curve) {
  const auto settled = [&](double time) {
    const MotionWeights weights = spring_weights(curve, time);
    return std::hypot(weights.a, weights.a_rate / curve.frequency) < 1e-4;
  };
  double late = 1 / curve.frequency;
  while (!settled(late)) late *= 2;
  double early = late / 2;
  for (int i = 0; i < 8; ++i) {
    const double middle = (early + late) / 2;
    (settled(middle) ? late : early) = middle;
  }
  return late;
}

}  // namespace

Transition::Transition(Tween tween) {
  Curve curve{.easing = tween.easing ? std::move(tween.easing) : ease::linear,
              .duration = checked_seconds(tween.duration, "a tween's duration"),
              .delay = checked_seconds(tween.delay, "a tween's delay"),
              .on_start = std::move(tween.on_start),
              .on_end = std::move(tween.on_end),
              .on_interrupt = std::move(tween.on_interrupt)};
  if (curve.duration + curve.delay > 0 || curve.on_start || curve.on_end) {
    curve_ = std::make_shared<Curve>(std::move(curve));
  }
}

Transition::Transition(Spring spring) {
  const double period = spring.period.count();
  if (!(period >= 1e-4 && period <= 1e6)) {
    throw Error(fmt::format("a spring's period must be from 0.0001 to 1e6 s, but is {} s", period));
  }
  if (!(spring.damping >= 0.01F && spring.damping <= 100)) {
    throw Error(
        fmt::format("a spring's damping must be from 0.01 to 100, but is {}", spring.damping));
  }
  Curve curve{.frequency = 2 * std::numbers::pi / period,
              .damping = spring.damping,
              .delay = checked_seconds(spring.delay, "a spring's delay"),
              .on_start = std::move(spring.on_start),
              .on_end = std::move(spring.on_end),
              .on_interrupt = std::move(spring.on_interrupt)};
  curve.duration = settling_time(curve);
  curve_ = std::make_shared<Curve>(std::move(curve));
}

Seconds Transition::total_duration() const {
  return Seconds(curve_ ? curve_->delay + curve_->duration : 0);
}

Transition Transition::silent() const {
  if (!curve_ || !(curve_->on_start || curve_->on_end || curve_->on_interrupt)) return *this;
  Transition result;
  if (total_duration().count() > 0) {
    result.curve_ = std::make_shared<Curve>(
        Curve{curve_->easing, curve_->frequency, curve_->damping, curve_->duration, curve_->delay});
  }
  return result;
}

namespace detail {

void run_callbacks(DueCallbacks& due) {
  FirstError errors;
  for (const Callback& callback : std::exchange(due, {})) errors.attempt(callback);
  errors.rethrow();
}

void check_time_step(Seconds delta) { checked_seconds(delta, "a time step"); }

Flight::Flight(Transition transition, Seconds extra)
    : transition_(std::move(transition)), extra_(extra.count()) {}

Flight::Flight(Transition transition, const Takeover& takeover)
    : transition_(std::move(transition)),
      elapsed_(delay() - takeover.wait),
      chases_(takeover.chases) {}

Takeover Flight::takeover(const Flight& old, double old_time, double stagger) const {
  Takeover result{.wait = delay() + stagger};
  if (!old.running() || duration() == 0) return result;
  // A delay that began anew with each target would never pass.
  if (old.delay() == delay()) result.wait = std::clamp(-old_time, 0.0, result.wait);
  if (result.wait > 0) return result;
  const Curve& curve = *transition_.curve_;
  if (curve.easing) result.chases = old_time > 0 ? falls_behind(curve, old_time) : old.chases_;
  result.keeps_velocity = result.chases || !curve.easing;
  return result;
}

double Flight::start_velocity(double velocity, double offset) const {
  if (!chases_) return velocity;
  // Within this range the cubic does not overshoot (Fritsch and Carlson, 1980).
  const double fastest = -3 * offset / duration();
  return std::clamp(velocity, std::min(fastest, 0.0), std::max(fastest, 0.0));
}

double Flight::delay() const { return running() ? transition_.curve_->delay : 0; }

double Flight::time() const { return running() ? elapsed_ - delay() : 0; }

double Flight::duration() const { return running() ? transition_.curve_->duration : 0; }

Flight Flight::silent() const {
  Flight copy = *this;
  copy.transition_ = transition_.silent();
  return copy;
}

MotionWeights Flight::weights_at(double time) const {
  if (time < 0) return {.a = 1};
  if (time >= duration()) return {};
  const Curve& curve = *transition_.curve_;
  if (chases_) return chase_weights(curve.duration, time);
  return curve.easing ? tween_weights(curve, time) : spring_weights(curve, time);
}

void Flight::advance(Seconds delta, DueCallbacks& due) {
  if (!running()) return;
  const Curve& curve = *transition_.curve_;
  elapsed_ += delta.count();
  // Sixty steps of 1/60 s must add up to one second, whichever way they round.
  const double now = time() + 1e-9;
  if (now >= 0 && !std::exchange(started_, true) && curve.on_start) due.push_back(curve.on_start);
  if (now >= curve.duration + extra_) {
    if (curve.on_end) due.push_back(curve.on_end);
    *this = {};
  }
}

void Flight::interrupt(DueCallbacks& due) {
  if (running() && transition_.curve_->on_interrupt) {
    due.push_back(transition_.curve_->on_interrupt);
  }
  *this = {};
}

}  // namespace detail
}  // namespace gnomon
