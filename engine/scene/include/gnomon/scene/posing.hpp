#pragma once

#include <optional>
#include <vector>

#include "gnomon/scene/node.hpp"

/// @file
/// What an Animator does besides mixing clips. Each bone here must lie below the Animator's node.

namespace gnomon {

/// How the clips of one layer change the pose that the layers below it make.
struct AnimationLayer {
  /// The layer moves only these nodes and what is below them. Empty: all nodes.
  std::vector<Node> mask;
  /// Whether each clip adds how it differs from its first keys, instead of replacing the pose.
  bool additive = false;

  friend bool operator==(const AnimationLayer&, const AnimationLayer&) = default;
};

/// Takes a bone's travel over the ground out of the clips, and gives it to the Animator's node.
/// The ground is that node's XZ plane.
struct RootMotion {
  Node bone;           ///< Often the hips. Unset: there is no root motion.
  bool moves = true;   ///< Otherwise the program moves the node, by Animator::travel.
  bool turns = false;  ///< Whether the bone's turn about Y goes to the node too.

  friend bool operator==(const RootMotion&, const RootMotion&) = default;
};

/// Two-bone inverse kinematics: turns a node's parent and grandparent so that it gets to a point,
/// or as near as it can.
struct Reach {
  Node tip;               ///< A hand or a foot.
  DVec3 target{0, 0, 0};  ///< In the world.
  /// A point to which the elbow or knee turns. Unset: it bends as the clips have it.
  std::optional<DVec3> pole;
  float weight = 1;  ///< 0 to 1. At 0 the reach ends.
  /// Whether the tip stays turned in the world as the clips have it, which keeps a foot flat.
  bool keeps_rotation = false;
};

/// Turns a node towards a point.
struct LookAt {
  Node bone;                   ///< A head, an eye or a turret.
  DVec3 target{0, 0, 0};       ///< In the world.
  Angle limit = degrees(180);  ///< How far it may turn from where the clips have it face.
  float weight = 1;            ///< 0 to 1. At 0 the look ends.
  /// Where the bone faces, in its own space. Unset: what points along the +Z of the Animator's node
  /// in the rest pose.
  std::optional<Vec3> forward;
};

/// @private
void describe(Fields& field, AnimationLayer& layer);
/// @private
void describe(Fields& field, RootMotion& motion);
/// @private
void describe(Fields& field, Reach& reach);
/// @private
void describe(Fields& field, LookAt& look);

namespace detail {

inline constexpr int last_animation_layer = 31;

/// All of these that one Animator has.
struct Posing {
  std::vector<AnimationLayer> layers;
  RootMotion root_motion;
  std::vector<LookAt> looks;  ///< Parents before their children, as are `reaches`.
  std::vector<Reach> reaches;
};

/// Leaves out what is not in use.
void describe(Fields& field, Posing& posing);

}  // namespace detail
}  // namespace gnomon
