// Both solvers work in the space of the top bone's parent, so scales and mirrors above it are
// exact.

#include "inverse_kinematics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

namespace gnomon::detail {
namespace {

using glm::dquat;

/// The part of `vector` at right angles to a unit axis, at unit length. Zero if there is none.
DVec3 across(DVec3 vector, DVec3 axis) {
  const DVec3 rest = vector - axis * glm::dot(vector, axis);
  return glm::length(rest) > 1e-5 * glm::length(vector) ? glm::normalize(rest) : DVec3(0);
}

/// The same, but never zero.
DVec3 any_across(DVec3 vector, DVec3 axis) {
  const DVec3 side = across(vector, axis);
  if (side != DVec3(0)) return side;
  return across(std::abs(axis.z) < 0.9 ? DVec3(0, 0, 1) : DVec3(1, 0, 0), axis);
}

double angle_between(DVec3 a, DVec3 b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// The shortest turn from one direction to another.
dquat swing(DVec3 from, DVec3 to) {
  const DVec3 axis = glm::cross(from, to);
  return glm::angleAxis(angle_between(from, to), any_across(axis, glm::normalize(from)));
}

/// The turn about a unit axis that brings `from` nearest to `to`.
dquat twist_about(DVec3 axis, DVec3 from, DVec3 to) {
  const DVec3 a = across(from, axis);
  const DVec3 b = across(to, axis);
  if (a == DVec3(0) || b == DVec3(0)) return {1, 0, 0, 0};
  return glm::angleAxis(std::atan2(glm::dot(glm::cross(a, b), axis), glm::dot(a, b)), axis);
}

/// Takes the world to the space of a bone's parent, moved so that the bone is at the origin.
struct JointSpace {
  explicit JointSpace(Node bone) : origin(bone.world().position) {
    if (bone.parent()) axes = glm::inverse(glm::dmat3(bone.parent().world().axes));
  }
  DVec3 point(DVec3 in_world) const { return axes * (in_world - origin); }

  DVec3 origin;
  glm::dmat3 axes{1};
};

bool has_length(DVec3 vector) { return std::isnormal(glm::length(vector)); }

/// The +Z of `top`, in the space of a bone at rest.
DVec3 rest_forward(Node bone, Node top, const Rig& rig) {
  if (bone == top) return {0, 0, 1};
  glm::dmat3 axes(1);
  for (; bone != top; bone = bone.parent()) {
    glm::dmat3 own = glm::mat3_cast(dquat(rig.rest_rotation(bone)));
    for (int axis = 0; axis < 3; ++axis) own[axis] *= double{bone.get<Transform>().scale[axis]};
    axes = own * axes;
  }
  return glm::inverse(axes)[2];
}

void turn_partly(Rig& rig, Node node, const dquat& goal, double weight) {
  rig.turn(node, Quat(glm::slerp(dquat(node.get<Transform>().rotation), goal, weight)));
}

}  // namespace

void solve(const LookAt& look, Node top, Rig& rig) {
  const Transform own = look.bone.get<Transform>();
  const JointSpace space(look.bone);
  const DVec3 forward = look.forward ? DVec3(*look.forward) : rest_forward(look.bone, top, rig);
  const DVec3 facing = dquat(own.rotation) * (DVec3(own.scale) * forward);
  const DVec3 up = space.axes * DVec3(top.world().axes[1]);
  DVec3 goal = space.point(look.target);
  if (!has_length(facing) || !has_length(goal) || !has_length(up)) return;
  if (angle_between(facing, goal) > look.limit.radians()) {
    const double limit = look.limit.radians();
    const DVec3 ahead = glm::normalize(facing);
    const DVec3 aside = across(goal, ahead) != DVec3(0) ? goal : glm::cross(up, ahead);
    goal = ahead * std::cos(limit) + any_across(aside, ahead) * std::sin(limit);
  }
  // Yaw and then pitch, since the shortest turn would roll a head that looks up and aside.
  const dquat yaw = twist_about(glm::normalize(up), facing, goal);
  turn_partly(rig, look.bone, swing(yaw * facing, goal) * yaw * dquat(own.rotation), look.weight);
}

/// Bends the elbow about its own hinge until the arm is as long as the way to the target, swings
/// the arm there, and twists it to the pole.
void solve(const Reach& reach, Rig& rig) {
  const Node elbow = reach.tip.parent();
  const Node shoulder = elbow.parent();
  const Transform upper = shoulder.get<Transform>();
  const Transform lower = elbow.get<Transform>();
  const JointSpace space(shoulder);
  const DVec3 goal = space.point(reach.target);
  const DVec3 pole = reach.pole ? space.point(*reach.pole) : DVec3(0);
  // This and `lower.position` are in the shoulder's space.
  const DVec3 forearm =
      dquat(lower.rotation) * (DVec3(lower.scale) * reach.tip.get<Transform>().position);
  const auto from_shoulder = [&](DVec3 point) {
    return dquat(upper.rotation) * (DVec3(upper.scale) * point);
  };
  if (!has_length(goal) || !has_length(forearm) || !has_length(from_shoulder(lower.position)))
    return;

  const DVec3 straight = glm::normalize(lower.position);
  DVec3 fold = across(forearm, straight);
  if (fold == DVec3(0)) {  // A straight arm has no hinge, so it folds away from the pole.
    const DVec3 to_pole = glm::conjugate(dquat(upper.rotation)) * pole * DVec3(upper.scale);
    fold = -any_across(to_pole, straight);
  }
  const DVec3 hinge = glm::cross(straight, fold);
  const auto tip_at = [&](double bend) {
    const DVec3 way = straight * std::cos(bend) + fold * std::sin(bend);
    return from_shoulder(lower.position + way * glm::length(forearm));
  };
  // Bisection, because the law of cosines fails if the shoulder's scale is not uniform.
  double bend = 0;
  double step = std::numbers::pi;
  for (int i = 0; i < 30; ++i) {
    step /= 2;
    if (glm::length(tip_at(bend + step)) > glm::length(goal)) bend += step;
  }

  const dquat bent =
      glm::angleAxis(bend - angle_between(straight, forearm), hinge) * dquat(lower.rotation);
  const dquat swung = swing(tip_at(bend), goal);
  // Where the elbow points, which is known for a straight arm too.
  const DVec3 outward = from_shoulder(straight * std::sin(bend / 2) - fold * std::cos(bend / 2));
  const dquat before = dquat(upper.rotation) * dquat(lower.rotation);
  turn_partly(
      rig, shoulder,
      twist_about(glm::normalize(goal), swung * outward, pole) * swung * dquat(upper.rotation),
      reach.weight);
  turn_partly(rig, elbow, bent, reach.weight);
  if (!reach.keeps_rotation) return;
  const dquat after(shoulder.get<Transform>().rotation * elbow.get<Transform>().rotation);
  rig.turn(reach.tip, Quat(glm::conjugate(after) * before) * reach.tip.get<Transform>().rotation);
}

}  // namespace gnomon::detail
