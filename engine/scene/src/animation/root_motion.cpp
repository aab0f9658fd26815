#include "root_motion.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "gnomon/scene/lookup.hpp"

#include "sampling.hpp"

namespace gnomon::detail {
namespace {

template <std::size_t width>
std::array<double, width> sample_at(const Track& track, Seconds time) {
  std::array<double, width> value{};
  std::uint32_t key = 0;
  sample(track, time.count(), key, value);
  return value;
}

DVec3 position_at(const Track& track, Seconds time) {
  const auto value = sample_at<3>(track, time);
  return {value[0], value[1], value[2]};
}

DVec3 yawed(DVec3 vector, double yaw) { return glm::angleAxis(yaw, DVec3(0, 1, 0)) * vector; }

}  // namespace

Stride Stride::then(const Stride& next) const {
  return {offset + yawed(next.offset, yaw), std::remainder(yaw + next.yaw, 2 * std::numbers::pi)};
}

Stride Stride::inverse() const { return {-yawed(offset, -yaw), -yaw}; }

/// By squaring, since one long step may span very many laps.
Stride Stride::repeated(double times) const {
  Stride all;
  Stride power = times < 0 ? inverse() : *this;
  for (auto left = static_cast<std::uint64_t>(std::min(std::abs(times), 0x1p53)); left > 0;
       left /= 2) {
    if (left % 2 == 1) all = all.then(power);
    power = power.then(power);
  }
  return all;
}

RootSpace::RootSpace(Node top, const RootMotion& motion) : turns_(motion.turns) {
  if (motion.bone == top || !is_within(motion.bone, top)) return;
  for (Node above = motion.bone.parent(); above != top; above = above.parent()) {
    const Transform& own = above.get<Transform>();
    glm::dmat3 axes = glm::mat3_cast(glm::dquat(own.rotation));
    for (int axis = 0; axis < 3; ++axis) axes[axis] *= double{own.scale[axis]};
    axes_ = axes * axes_;
    origin_ = axes * origin_ + own.position;
  }
  if (!std::isnormal(glm::determinant(axes_))) return;
  up_ = glm::inverse(axes_)[1];
  bone_ = motion.bone;
}

/// The twist of a swing-twist decomposition.
double RootSpace::twist(const Track& track, std::span<const double> rotation) const {
  const glm::dquat turn =
      rotation_in(rotation) * glm::conjugate(rotation_in(sample_at<4>(track, 0s)));
  return 2 * std::atan2(glm::dot(DVec3(turn.x, turn.y, turn.z), glm::normalize(up_)), turn.w);
}

bool RootSpace::is_driven_by(const Rig& rig, const Clip& clip) const {
  return rig.track_for(clip, bone_, Track::Property::position) != nullptr ||
         (turns_ && rig.track_for(clip, bone_, Track::Property::rotation) != nullptr);
}

void RootSpace::pin(const Track& track, std::span<double> value) const {
  if (track.property == Track::Property::position) {
    const DVec3 first = position_at(track, 0s);
    const double rise = (axes_ * (DVec3(value[0], value[1], value[2]) - first)).y;
    for (int i = 0; i < 3; ++i) value[i] = first[i] + up_[i] * rise;
  } else if (track.property == Track::Property::rotation && turns_) {
    store(glm::angleAxis(-twist(track, value), glm::normalize(up_)) * rotation_in(value), value);
  }
}

Stride RootSpace::stride(const Rig& rig, const Clip& clip, Seconds duration, Seconds from,
                         Seconds to) const {
  if (from == to || duration <= 0s) return {};
  const Track* position = rig.track_for(clip, bone_, Track::Property::position);
  const Track* rotation = turns_ ? rig.track_for(clip, bone_, Track::Property::rotation) : nullptr;
  const auto on_ground = [&](Seconds time) {
    const DVec3 own =
        position != nullptr ? position_at(*position, time) : bone_.get<Transform>().position;
    return (axes_ * own + origin_) * DVec3(1, 0, 1);
  };
  // What takes the pinned bone to where the clip has it.
  const auto since_start = [&](Seconds time) {
    double yaw = rotation != nullptr ? twist(*rotation, sample_at<4>(*rotation, time)) : 0;
    if (glm::determinant(axes_) < 0) yaw = -yaw;
    return Stride{on_ground(time) - yawed(on_ground(0s), yaw), yaw};
  };
  const double laps = to >= 0s && to <= duration ? 0 : std::floor(to / duration);
  return since_start(from)
      .inverse()
      .then(since_start(duration).repeated(laps))
      .then(since_start(to - laps * duration));
}

}  // namespace gnomon::detail
