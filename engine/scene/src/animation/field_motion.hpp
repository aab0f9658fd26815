#pragma once

#include <variant>
#include <vector>

#include "gnomon/core/detail/described.hpp"
#include "gnomon/motion/animated.hpp"

namespace gnomon::detail {

/// One moving member of a struct.
template <class T>
struct MemberMotion {
  /// A double moves as the x of a DVec3.
  using Moved =
      std::conditional_t<std::is_same_v<T, double> || std::is_same_v<T, Seconds>, DVec3, T>;

  T& in(void* object) const { return *reinterpret_cast<T*>(static_cast<char*>(object) + offset); }

  std::size_t offset;
  Animated<Moved> animated;
  T written;  ///< What the struct was last given.
};

/// The moving members of one described struct. Each moves by itself, and stops if somebody else
/// writes to it. Those in a list or an optional do not move.
class FieldMotion {
 public:
  bool moving() const { return !members_.empty(); }

  /// Leaves in `target` the value to write now. What cannot move, such as an infinite range,
  /// changes at once.
  void retarget(Described now, Described target, const Transition& transition, DueCallbacks& due);
  void advance(Described now, Seconds delta, DueCallbacks& due);
  /// Follows each of those, with the struct as it was stored.
  void note_written(const void* object);
  void look_ahead(void* object) const;

 private:
  template <class... Types>
  using AnyOf = std::variant<MemberMotion<Types>...>;
  using Member = AnyOf<float, double, Seconds, Angle, Color, Vec2, Vec3, Vec4, DVec3, Quat>;

  void drop_resting();

  std::vector<Member> members_;
};

}  // namespace gnomon::detail
