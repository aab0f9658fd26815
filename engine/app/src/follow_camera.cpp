#include "gnomon/app/follow_camera.hpp"

#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"

#include "pose.hpp"

namespace gnomon {

FollowCamera::FollowCamera(Node camera, Node subject, const FollowCameraOptions& options)
    : camera_(camera), subject_(subject), options_(options) {
  detail::require_at_least("FollowCameraOptions::lag", options.lag.count(), 0);
  close_in(1);
}

// Exponential decay, which does not depend on how time is cut into frames.
void FollowCamera::update(const Frame& frame) {
  if (!subject_) return;
  close_in(options_.lag > 0s ? 1 - std::exp(-frame.delta / options_.lag) : 1);
}

void FollowCamera::snap() {
  if (subject_) close_in(1);
}

void FollowCamera::close_in(double share) {
  const WorldTransform subject = subject_.world();
  anchor_ += (subject.position - anchor_) * share;
  if (options_.turns) {
    const Angle facing = detail::Heading::away_from(subject.axes[2]).yaw;
    yaw_ = detail::wrapped(yaw_ + detail::wrapped(facing - yaw_) * share);
  }
  const glm::dquat turn = rotation_y(yaw_);
  const auto heading = detail::Heading::away_from(turn * (options_.offset - options_.aim));
  detail::set_world_pose(camera_, anchor_ + turn * options_.offset, heading.rotation());
}

}  // namespace gnomon
