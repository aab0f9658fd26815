#include "gnomon/app/follow_camera.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/lookup.hpp"
#include "gnomon/scene/particles.hpp"

#include "pose.hpp"

namespace gnomon {

FollowCamera::FollowCamera(Node camera, Node subject, const FollowCameraOptions& options)
    : camera_(camera), subject_(subject), options_(options) {
  detail::require_at_least("FollowCameraOptions::lag", options.lag.count(), 0);
  detail::require_at_least("FollowCameraOptions::clearance", options.clearance, 0);
  detail::require_at_least("FollowCameraOptions::recovery", options.recovery.count(), 0);
  close_in(1, 1);
}

// Exponential decay, which does not depend on how time is cut into frames.
void FollowCamera::update(const Frame& frame) {
  if (!subject_) return;
  const auto share = [&](Seconds time) {
    return time > 0s ? 1 - std::exp(-frame.delta / time) : 1;
  };
  close_in(share(options_.lag), share(options_.recovery));
}

void FollowCamera::snap() {
  if (subject_) close_in(1, 1);
}

void FollowCamera::close_in(double share, double recovered) {
  const WorldTransform subject = subject_.world();
  anchor_ += (subject.position - anchor_) * share;
  if (options_.turns) {
    const Angle facing = detail::Heading::away_from(subject.axes[2]).yaw;
    yaw_ = detail::wrapped(yaw_ + detail::wrapped(facing - yaw_) * share);
  }
  const glm::dquat turn = rotation_y(yaw_);
  const auto heading = detail::Heading::away_from(turn * (options_.offset - options_.aim));
  const DVec3 wanted = anchor_ + turn * options_.offset;
  // From the subject itself, since the anchor cuts corners and the aim may lie beyond a wall.
  const DVec3 pivot = subject.position + DVec3(0, options_.aim.y, 0);
  const double free = free_share(pivot, wanted - pivot);
  extension_ = std::min(free, extension_ + (free - extension_) * recovered);
  detail::set_world_pose(camera_, wanted + (pivot - wanted) * (1 - extension_), heading.rotation());
}

double FollowCamera::free_share(DVec3 from, DVec3 way) const {
  const double length = glm::length(way);
  if (options_.clearance == 0 || length == 0) return 1;
  const auto is_wall = [this](Node node) {
    return !detail::is_within(node, subject_) && !detail::is_within(node, camera_) &&
           !node.has<Particles>() && (!options_.accept || options_.accept(node));
  };
  const std::optional<RayHit> wall = detail::capsule_cast(
      subject_, {from, from, options_.clearance}, way, {.accept = is_wall, .max_distance = length});
  return wall ? wall->distance / length : 1;
}

}  // namespace gnomon
