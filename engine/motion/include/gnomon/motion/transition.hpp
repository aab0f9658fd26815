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
void run_callbacks(DueCallbacks& due);

/// Throws unless `delta` is a finite time of at least 0.
void check_time_step(Seconds delta);

/// The clock of one running transition.
class Flight {
 public:
  Flight() = default;
  /// It lasts `extra` longer than the transition, for items that start late.
  explicit Flight(Transition transition, Seconds extra = {});

  bool running() const { return !transition_.immediate(); }
  /// Whether a value that is moving now keeps its velocity.
  bool keeps_velocity() const;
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
};

}  // namespace detail
}  // namespace gnomon
