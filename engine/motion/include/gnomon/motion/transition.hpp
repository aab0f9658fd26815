#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "gnomon/core/detail/array_state.hpp"
#include "gnomon/core/time.hpp"
#include "gnomon/motion/easing.hpp"

namespace gnomon {

using Callback = std::function<void()>;

/// Reaches the target in a given time.
struct Tween {
  Seconds duration = 300ms;
  Easing easing = ease::cubic_in_out;
  Seconds delay{0};
  Callback on_start;  ///< Called by the update in which the delay has passed.
  Callback on_end;    ///< Called by the update in which the value arrives.
  /// Called instead of `on_end` when a new target takes over: by that call, or by the next update.
  /// If the value's owner is removed, neither is called.
  Callback on_interrupt;
};

/// Is pulled to the target, and keeps the velocity that the value has.
struct Spring {
  Seconds period = 400ms;  ///< Of one swing without damping. Shorter is stiffer.
  float damping = 0.6F;    ///< Below 1 it overshoots; 1 is the quickest that does not.
  Seconds delay{0};
  Callback on_start;
  Callback on_end;
  Callback on_interrupt;
};

namespace detail {
struct Curve;
class Flight;
}  // namespace detail

/// How a value gets to a new one: a Tween, a Spring, or a duration, which is a Tween with the
/// default easing. The default is to be there at once. Making one from a negative duration or
/// the like throws an Error. Copies are cheap.
class Transition {
 public:
  Transition() = default;
  Transition(Tween tween);
  Transition(Spring spring);
  template <class Rep, class Period>
  Transition(std::chrono::duration<Rep, Period> duration) : Transition(Tween{duration}) {}

  bool immediate() const { return curve_ == nullptr; }
  /// From the moment it is set until the value rests, the delay included.
  Seconds total_duration() const;
  /// The same motion with no callbacks.
  Transition silent() const;

 private:
  friend class detail::Flight;
  std::shared_ptr<const detail::Curve> curve_;
};

namespace detail {

/// Callbacks that are due. Owners run them once their own update is over, so that a callback may
/// change or remove anything.
using DueCallbacks = std::vector<Callback>;
/// Calls them all, also if some throw, and then rethrows the first exception.
void run_callbacks(DueCallbacks& due);

/// Throws unless `delta` is a finite time of at least 0.
void check_time_step(Seconds delta);

/// How a value starts towards a new target.
struct Takeover {
  double wait = 0;  ///< Seconds.
  bool keeps_velocity = false;
  /// It moves along a cubic Hermite curve instead of the tween's easing. An easing that starts
  /// slowly gets nowhere if it is restarted often.
  bool chases = false;
};

/// The clock of one running transition.
class Flight {
 public:
  Flight() = default;
  /// It lasts `extra` longer than the transition, for items that start late.
  explicit Flight(Transition transition, Seconds extra = {});
  Flight(Transition transition, const Takeover& takeover);

  /// How this flight's transition takes over from `old`, whose `time()` is `old_time`.
  Takeover takeover(const Flight& old, double old_time, double stagger = 0) const;
  /// The part of `velocity` that a value keeps which is `offset` from its target.
  double start_velocity(double velocity, double offset) const;

  bool running() const { return !transition_.immediate(); }
  double delay() const;
  /// Since the delay passed; negative before.
  double time() const;
  /// Without the delay and the extra time.
  double duration() const;
  Seconds time_left() const { return Seconds(duration() + extra_ - time()); }
  /// The same flight, as far along, with no callbacks.
  Flight silent() const;
  MotionWeights weights() const { return weights_at(time()); }
  MotionWeights weights_at(double time) const;

  void advance(Seconds delta, DueCallbacks& due);
  /// Stops it, and adds `on_interrupt` if it was running.
  void interrupt(DueCallbacks& due);

 private:
  Transition transition_;
  double elapsed_ = 0;
  double extra_ = 0;
  bool started_ = false;
  bool chases_ = false;
};

}  // namespace detail
}  // namespace gnomon
