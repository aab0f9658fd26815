#pragma once

#include <array>

#include "gnomon/core/color.hpp"
#include "gnomon/core/drop_shadow.hpp"
#include "gnomon/core/math.hpp"
#include "gnomon/motion/transition.hpp"

namespace gnomon {

/// A value that moves smoothly to each new target. `T` is float, Vec2, Vec3, Vec4, DVec3, Angle,
/// Quat, Color or DropShadow.
///
/// Angles and rotations take the short way. Colours mix as light does, weighted by their alpha,
/// so they don't darken on the way.
template <class T>
class Animated {
 public:
  Animated();  ///< Starts at zero, at no rotation, or at the type's own default.
  Animated(const T& value);

  const T& value() const { return value_; }
  const T& target() const { return target_; }
  bool moving() const { return flight_.running(); }

  /// Starts from the present value. A transition to the present target changes nothing and calls
  /// nothing, so this may be called in every frame. Throws if `target` is not finite.
  void set(const T& target, const Transition& transition = {});

  /// Moves time on and calls the callbacks that fall due. A scene or an overlay does this for
  /// the values that it owns.
  void update(Seconds delta);

  /// @private For owners of many values: `set` that leaves the callbacks in `due`.
  void retarget(const T& target, const Transition& transition, detail::DueCallbacks& due);
  /// @private `retarget` from `start`, also to the present target.
  void restart(T start, const T& target, const Transition& transition, detail::DueCallbacks& due);
  /// @private The same for `update`. Returns whether the value was moving.
  bool advance(Seconds delta, detail::DueCallbacks& due);

 private:
  using Coordinates = std::array<double, detail::numbers_in<T>>;

  T value_;
  T target_;
  Coordinates offset_{};  ///< from - to
  Coordinates start_velocity_{};
  detail::Flight flight_;
};

namespace detail {

/// Moves several values with one transition. The first that changes carries its callbacks, so
/// that they are called once; one whose target stays is left alone.
class JointChange {
 public:
  JointChange(Transition transition, DueCallbacks& due)
      : transition_(std::move(transition)), due_(due) {}

  template <class T>
  void operator()(Animated<T>& value, const T& target) {
    if (value.target() == target) return;
    value.retarget(target, transition_, due_);
    transition_ = transition_.silent();
  }

  /// Interrupts the value, and starts it anew from `start`.
  template <class T>
  void restart(Animated<T>& value, const T& start, const T& target) {
    value.restart(start, target, transition_, due_);
    transition_ = transition_.silent();
  }

 private:
  Transition transition_;
  DueCallbacks& due_;
};

}  // namespace detail

extern template class Animated<float>;
extern template class Animated<Vec2>;
extern template class Animated<Vec3>;
extern template class Animated<Vec4>;
extern template class Animated<DVec3>;
extern template class Animated<Angle>;
extern template class Animated<Quat>;
extern template class Animated<Color>;
extern template class Animated<DropShadow>;

}  // namespace gnomon
