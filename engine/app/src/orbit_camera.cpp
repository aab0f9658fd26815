#include "gnomon/app/orbit_camera.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/camera.hpp"

#include "pose.hpp"

namespace gnomon {
namespace {

constexpr Angle orbit_per_pixel = 0.3_deg;
constexpr Angle orbit_per_stick_second = 150_deg;
constexpr double zoom_per_notch = 1.15;
constexpr double notches_per_trigger_second = 10;

/// Half the view's height at a distance of 1.
double half_slope(const Camera& lens) { return std::tan(lens.field_of_view.radians() / 2.0); }

}  // namespace

OrbitCamera::OrbitCamera(Node camera, const OrbitCameraOptions& options)
    : camera_(camera), options_(options) {
  detail::require_positive("OrbitCameraOptions::min_distance", options.min_distance);
  detail::require_at_least("OrbitCameraOptions::max_distance", options.max_distance,
                           options.min_distance);
  detail::require_between("OrbitCameraOptions::min_pitch", options.min_pitch.degrees(), -90, 90);
  detail::require_between("OrbitCameraOptions::max_pitch", options.max_pitch.degrees(),
                          options.min_pitch.degrees(), 90);
  const WorldTransform world = camera.world();
  DVec3 behind = world.position - options.target;
  if (behind == DVec3(0)) behind = DVec3(world.rotation() * Vec3(0, 0, 1)) * Orbit{}.distance;
  const auto heading = detail::Heading::away_from(behind);
  set({options.target, glm::length(behind), heading.yaw, heading.pitch});
}

void OrbitCamera::update(const Input& input, const Frame& frame) {
  detail::check_time_step(frame.real_delta);
  const bool shift = input.held(Key::left_shift) || input.held(Key::right_shift);
  const Vec2 left = input.drag(MouseButton::left);
  const Vec2 others = input.drag(MouseButton::middle) + input.drag(MouseButton::right);
  if (left != Vec2(0) && !shift) {
    turn(orbit_per_pixel * left.x, orbit_per_pixel * left.y);
  } else if (left + others != Vec2(0)) {
    pan(left + others, frame);
  }

  const Gamepad& pad = input.gamepad();
  const double seconds = frame.real_delta.count();
  const Angle stick_turn = orbit_per_stick_second * seconds;
  turn(stick_turn * pad.right_stick().x, -stick_turn * pad.right_stick().y);
  const double notches = input.wheel().y + (pad.right_trigger() - pad.left_trigger()) *
                                               notches_per_trigger_second * seconds;
  if (notches != 0) {
    log_distance_.set(log_of_allowed(orbit().distance / std::pow(zoom_per_notch, notches)),
                      zoom_glide_);
  }

  detail::DueCallbacks due;
  target_.advance(frame.real_delta, due);
  log_distance_.advance(frame.real_delta, due);
  yaw_.advance(frame.real_delta, due);
  pitch_.advance(frame.real_delta, due);
  place_camera();
  detail::run_callbacks(due);
}

Orbit OrbitCamera::orbit() const {
  return {target_.target(), std::exp(log_distance_.target()), yaw_.target(), pitch_.target()};
}

Orbit OrbitCamera::present() const {
  return {target_.value(), std::exp(log_distance_.value()), yaw_.value(), pitch_.value()};
}

void OrbitCamera::set(const Orbit& orbit, const Transition& transition) {
  detail::require_positive("Orbit::distance", orbit.distance);
  detail::require_finite("Orbit::yaw", orbit.yaw.degrees());
  detail::require_finite("Orbit::pitch", orbit.pitch.degrees());
  detail::DueCallbacks due;
  detail::JointChange change(transition, due);
  const auto move = [&](auto& value, auto target) {
    if (transition.immediate())
      value.retarget(target, {}, due);  // This stops a flight that is under way.
    change(value, target);
  };
  move(target_, orbit.target);
  move(log_distance_, log_of_allowed(orbit.distance));
  move(yaw_, detail::wrapped(orbit.yaw));
  move(pitch_, std::clamp(orbit.pitch, options_.min_pitch, options_.max_pitch));
  place_camera();
  detail::run_callbacks(due);
}

void OrbitCamera::fit(const Bounds& bounds, Size picture, const Transition& transition) {
  const auto& lens = camera_.get<Camera>();
  if (bounds.empty() || picture.empty() || lens.viewport.empty()) return;
  constexpr double margin = 1.08;
  Orbit goal = orbit();
  goal.target = bounds.center();
  const bool perspective = lens.projection == Projection::perspective;
  const double slope = perspective ? half_slope(lens) : lens.height / 2 / placed_distance_;
  const glm::dvec2 view(lens.viewport_in(Vec2(picture.width, picture.height)).size());
  const double aspect = view.x / view.y;
  const glm::dquat view_from_world =
      glm::conjugate(detail::Heading{goal.yaw, goal.pitch}.rotation());

  double distance = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const DVec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
    const DVec3 p = view_from_world * ((side - 0.5) * bounds.size());
    const double reach = margin * std::max(std::abs(p.x) / aspect, std::abs(p.y));
    distance = std::max(distance, reach / slope + (perspective ? p.z : 0));
  }
  if (distance > 0) goal.distance = distance;
  set(goal, transition);
}

void OrbitCamera::turn(Angle right, Angle down) {
  if (right == Angle() && down == Angle()) return;
  yaw_.set(detail::wrapped(yaw_.value() - right));
  pitch_.set(std::clamp(pitch_.value() + down, options_.min_pitch, options_.max_pitch));
}

/// What is as far away as the target stays under the pointer.
void OrbitCamera::pan(Vec2 pixels, const Frame& frame) {
  const auto& lens = camera_.get<Camera>();
  const Rect view = lens.viewport_in(frame.logical_size());
  if (!options_.pans || pixels == Vec2(0) || view.empty()) return;
  const Orbit now = present();
  const double view_height = lens.projection == Projection::perspective
                                 ? 2 * now.distance * half_slope(lens)
                                 : lens.height;
  const DVec3 along = detail::Heading{now.yaw, now.pitch}.rotation() * Vec3(-pixels.x, pixels.y, 0);
  target_.set(now.target + along * (view_height / view.height));
}

float OrbitCamera::log_of_allowed(double distance) const {
  return std::log(std::clamp(distance, options_.min_distance, options_.max_distance));
}

void OrbitCamera::place_camera() {
  const Orbit now = present();
  const Quat rotation = detail::Heading{now.yaw, now.pitch}.rotation();
  const DVec3 behind = rotation * Vec3(0, 0, 1);
  detail::set_world_pose(camera_, now.target + behind * now.distance, rotation);

  // Coming closer would not enlarge an orthographic view.
  const bool zoomed = placed_distance_ > 0 && placed_distance_ != now.distance;
  if (zoomed && camera_.get<Camera>().projection == Projection::orthographic) {
    camera_.edit<Camera>([&](Camera& lens) { lens.height *= now.distance / placed_distance_; });
  }
  placed_distance_ = now.distance;
}

}  // namespace gnomon
