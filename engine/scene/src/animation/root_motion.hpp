#pragma once

#include <span>

#include <glm/ext/matrix_double3x3.hpp>

#include "gnomon/scene/detail/rig.hpp"

namespace gnomon::detail {

/// A move over the ground, in the space of an Animator's node: a turn about Y, then an offset.
struct Stride {
  DVec3 offset{0, 0, 0};
  double yaw = 0;  ///< Radians.

  /// This one, followed by one that starts where it ends.
  Stride then(const Stride& next) const;
  Stride inverse() const;
  Stride repeated(double times) const;
};

/// Splits a root bone's tracks into the travel of the Animator's node and what stays in the pose.
class RootSpace {
 public:
  RootSpace(Node top, const RootMotion& motion);

  /// False if there is no root motion.
  Node bone() const { return bone_; }

  /// Whether a bound clip has a say in the travel.
  bool is_driven_by(const Rig& rig, const Clip& clip) const;
  /// Takes the travel out of a sample of one of the bone's tracks.
  void pin(const Track& track, std::span<double> value) const;
  /// The travel between two times of a bound clip. `to` may lie laps before or beyond it.
  Stride stride(const Rig& rig, const Clip& clip, Seconds duration, Seconds from, Seconds to) const;

 private:
  /// About `up_`, since the track's first key.
  double twist(const Track& track, std::span<const double> rotation) const;

  Node bone_;
  bool turns_ = false;
  // From the space of the bone's parent to that of the Animator's node.
  glm::dmat3 axes_{1};
  DVec3 origin_{0, 0, 0};
  DVec3 up_{0, 1, 0};  // In the space of the bone's parent: one unit along the node's Y.
};

}  // namespace gnomon::detail
