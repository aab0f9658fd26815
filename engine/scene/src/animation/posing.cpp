// The part of the Animator that turns its clips' times and weights into a pose.

#include "gnomon/scene/posing.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/fields.hpp"
#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/lookup.hpp"

#include "inverse_kinematics.hpp"
#include "root_motion.hpp"

namespace gnomon {
namespace {

using detail::is_within;

void require_bone(std::string_view name, Node bone) {
  if (!bone) throw Error(fmt::format("{} is no node, or one that is gone", name));
}

/// The highest node that a reach turns. False if there is none.
Node shoulder_of(const Reach& reach) {
  return reach.tip && reach.tip.parent() ? reach.tip.parent().parent() : Node();
}

/// Puts `wanted` in place of the one that has its bone, or else before any that lies below it.
/// Returns whether the bone is new.
template <class Constraint>
bool put_constraint(std::vector<Constraint>& all, const Constraint& wanted,
                    Node Constraint::*bone) {
  const auto old = std::ranges::find(all, wanted.*bone, bone);
  if (old != all.end()) {
    wanted.weight > 0 ? void(*old = wanted) : void(all.erase(old));
    return false;
  }
  if (wanted.weight == 0) return false;
  const auto is_below = [&](Node other) { return is_within(other, wanted.*bone); };
  all.insert(std::ranges::find_if(all, is_below, bone), wanted);
  return true;
}

}  // namespace

void describe(Fields& field, AnimationLayer& layer) {
  field("mask", layer.mask);
  field("additive", layer.additive);
}

void describe(Fields& field, RootMotion& motion) {
  field("bone", motion.bone);
  field("moves", motion.moves);
  field("turns", motion.turns);
}

void describe(Fields& field, Reach& reach) {
  field("tip", reach.tip);
  field("target", reach.target);
  field("pole", reach.pole);
  field("weight", reach.weight, {.min = 0, .max = 1});
  field("keeps_rotation", reach.keeps_rotation);
}

void describe(Fields& field, LookAt& look) {
  field("bone", look.bone);
  field("target", look.target);
  field("limit", look.limit, {.min = 0, .max = 180});
  field("weight", look.weight, {.min = 0, .max = 1});
  field("forward", look.forward);
}

void detail::describe(Fields& field, Posing& posing) {
  describe_if_any(field, "layers", posing.layers);
  if (field.loading() || posing.root_motion.bone) field("root_motion", posing.root_motion);
  describe_if_any(field, "looks", posing.looks);
  describe_if_any(field, "reaches", posing.reaches);
}

void Animator::set_layer(int index, const AnimationLayer& layer) {
  detail::require_between("a layer's index", index, 0, detail::last_animation_layer);
  for (const Node bone : layer.mask) require_bone("a part of AnimationLayer.mask", bone);
  if (layer == layer_at(index)) return;
  posing_.layers.resize(std::max<std::size_t>(posing_.layers.size(), index + 1));
  posing_.layers[index] = layer;
  posed_ = bones_checked_ = false;
}

const AnimationLayer& Animator::layer_at(int index) const {
  static const AnimationLayer plain;
  return index < std::ssize(posing_.layers) ? posing_.layers[index] : plain;
}

int Animator::top_layer() const {
  return playing_.empty() ? -1 : std::ranges::max_element(playing_, {}, &Playing::layer)->layer;
}

void Animator::set_root_motion(const RootMotion& motion) {
  if (motion.bone != Node()) require_bone("RootMotion.bone", motion.bone);
  if (motion == posing_.root_motion) return;
  posing_.root_motion = motion;
  posed_ = bones_checked_ = false;
}

void Animator::look_at(const LookAt& look) {
  require_bone("LookAt.bone", look.bone);
  detail::validate_fields(detail::described(look), "LookAt.");
  if (look.forward)
    detail::require_positive("the length of LookAt.forward", glm::length(*look.forward));
  if (put_constraint(posing_.looks, look, &LookAt::bone)) bones_checked_ = false;
  posed_ = false;
}

void Animator::reach(const Reach& reach) {
  require_bone("Reach.tip", reach.tip);
  if (!shoulder_of(reach) || !shoulder_of(reach).parent()) {
    throw Error(
        fmt::format("Reach.tip \"{}\" needs a parent and a grandparent to turn", reach.tip.path()));
  }
  detail::validate_fields(detail::described(reach), "Reach.");
  if (put_constraint(posing_.reaches, reach, &Reach::tip)) bones_checked_ = false;
  posed_ = false;
}

void Animator::check_bones(Node node) const {
  const auto require = [&](std::string_view role, Node bone, bool may_be_top) {
    if (!bone || (bone == node ? may_be_top : is_within(bone, node))) return;
    throw Error(fmt::format(R"({} "{}" is not below the Animator's node "{}")", role, bone.path(),
                            node.path()));
  };
  for (const AnimationLayer& layer : posing_.layers) {
    for (const Node bone : layer.mask) require("the mask's bone", bone, true);
  }
  require("RootMotion.bone", posing_.root_motion.bone, false);
  for (const LookAt& look : posing_.looks) require("LookAt.bone", look.bone, true);
  for (const Reach& each : posing_.reaches)
    require("the reach's upper bone", shoulder_of(each), true);
}

/// Mixes the clips' strides as the rig mixes the bone's positions.
void Animator::move_root(Node node, const detail::RootSpace& root) {
  travel_ = DVec3(0);
  const Node bone = root.bone();
  if (!bone) return;
  detail::Stride mixed;
  for (int layer = 0, last = top_layer(); layer <= last; ++layer) {
    if (layer_at(layer).additive || !detail::covers(layer_at(layer), bone)) continue;
    detail::Stride sum;
    double weight = 0;
    for (const Playing& each : playing_) {
      if (each.layer != layer || !root.is_driven_by(rig_, each.clip)) continue;
      const detail::Stride stride = root.stride(rig_, each.clip, each.duration, each.from, each.to);
      sum = {sum.offset + stride.offset * double{each.mean_weight},
             sum.yaw + stride.yaw * each.mean_weight};
      weight += each.mean_weight;
    }
    const double whole = std::max(weight, 1.0);
    mixed = {(sum.offset + mixed.offset * (whole - weight)) / whole,
             (sum.yaw + mixed.yaw * (whole - weight)) / whole};
  }
  if (mixed.offset == DVec3(0) && mixed.yaw == 0) return;

  travel_ = glm::dmat3(node.world().axes) * mixed.offset;
  Transform own = node.get<Transform>();
  if (posing_.root_motion.moves) {
    own.position += glm::dquat(own.rotation) * (DVec3(own.scale) * mixed.offset);
  }
  const bool mirrored = own.scale.x * own.scale.z < 0;
  own.rotation *= rotation_y(radians(mirrored ? -mixed.yaw : mixed.yaw));
  node.set(own);
}

void Animator::pose(Node node, const detail::RootSpace& root) {
  for (int layer = 0, last = top_layer(); layer <= last; ++layer) {
    for (const Playing& each : playing_) {
      if (each.layer == layer) rig_.mix(each.clip, each.time, each.weight, layer_at(layer), root);
    }
    rig_.end_layer();
  }
  // Each update solves from the clips' pose, or from rest, so nothing adds up.
  std::erase_if(posing_.looks, [&](const LookAt& look) { return !is_within(look.bone, node); });
  std::erase_if(posing_.reaches,
                [&](const Reach& each) { return !is_within(shoulder_of(each), node); });
  for (const LookAt& look : posing_.looks) rig_.hold_rotation(look.bone);
  for (const Reach& each : posing_.reaches) {
    rig_.hold_rotation(shoulder_of(each));
    rig_.hold_rotation(each.tip.parent());
    if (each.keeps_rotation) rig_.hold_rotation(each.tip);
  }
  rig_.apply();
  for (const LookAt& look : posing_.looks) detail::solve(look, node, rig_);
  for (const Reach& each : posing_.reaches) detail::solve(each, rig_);
}

void detail::AnimatorAccess::set_posing(Animator& animator, Posing posing) {
  validate_fields(described(posing), "");
  animator.posing_ = std::move(posing);
  animator.posed_ = false;
}

}  // namespace gnomon
