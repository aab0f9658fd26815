#include "gnomon/app/fly_to.hpp"

#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"

#include "pose.hpp"

namespace gnomon {
namespace {

/// Van Wijk and Nuij, "Smooth and efficient zooming and panning", 2003, with ρ² = 2: the path on
/// which the picture seems to move least, and at an even pace.
Orbit orbit_between(const Orbit& from, const Orbit& to, double progress) {
  const double way = glm::distance(from.target, to.target);
  double share = progress;
  double distance = from.distance * std::pow(to.distance / from.distance, progress);
  if (way > 1e-6 * from.distance) {
    const double growth = to.distance * to.distance - from.distance * from.distance;
    const double first = -std::asinh((growth + 4 * way * way) / (4 * from.distance * way));
    const double last = -std::asinh((growth - 4 * way * way) / (4 * to.distance * way));
    const double gone = (last - first) * progress;
    share = from.distance / (2 * way) * std::sinh(gone) / std::cosh(first + gone);
    distance = from.distance * std::cosh(first) / std::cosh(first + gone);
  }
  return {from.target + (to.target - from.target) * share, distance,
          from.yaw + detail::wrapped(to.yaw - from.yaw) * progress,
          from.pitch + (to.pitch - from.pitch) * progress};
}

/// The camera's view, as an orbit about a point `distance` ahead.
Orbit orbit_of(Node camera, double distance) {
  const WorldTransform world = camera.world();
  const Quat rotation = world.rotation();
  const DVec3 behind = rotation * Vec3(0, 0, 1);
  // From the camera's right, which stays level when it looks straight down.
  const Vec3 right = rotation * Vec3(1, 0, 0);
  return {world.position - behind * distance, distance, radians(std::atan2(-right.z, right.x)),
          detail::Heading::away_from(behind).pitch};
}

struct CameraFlight {
  Orbit from;
  Orbit to;
  Animated<float> progress;
  Transform written;

  void place(Node camera) {
    const Orbit now = progress.moving() ? orbit_between(from, to, progress.value()) : to;
    const Quat rotation = detail::Heading{now.yaw, now.pitch}.rotation();
    detail::set_world_pose(camera, now.target + DVec3(rotation * Vec3(0, 0, 1)) * now.distance,
                           rotation);
    written = camera.get<Transform>();
  }

  void advance(Node camera, Seconds delta) {
    detail::DueCallbacks due;
    if (camera.get<Transform>() != written) {
      progress.retarget(1, {}, due);
    } else if (progress.advance(delta, due)) {
      place(camera);
    }
    if (!progress.moving())
      camera.erase<CameraFlight>();  // The component is destroyed after this returns.
    detail::run_callbacks(due);
  }
};

}  // namespace

void fly_to(Node camera, const Orbit& goal, const Transition& transition) {
  detail::require_finite("Orbit::target", goal.target.x + goal.target.y + goal.target.z);
  detail::require_positive("Orbit::distance", goal.distance);
  detail::require_finite("Orbit::yaw", goal.yaw.degrees());
  detail::require_finite("Orbit::pitch", goal.pitch.degrees());
  if (!camera.has<CameraFlight>()) camera.set(CameraFlight());
  detail::DueCallbacks due;
  camera.edit<CameraFlight>([&](CameraFlight& flight) {
    const bool same_goal = goal.target == flight.to.target && goal.distance == flight.to.distance &&
                           std::abs(detail::wrapped(goal.yaw - flight.to.yaw).degrees()) < 0.01F &&
                           std::abs((goal.pitch - flight.to.pitch).degrees()) < 0.01F;
    if (flight.progress.moving() && same_goal && !transition.immediate()) return;
    const double away = glm::distance(camera.world().position, goal.target);
    flight.from = orbit_of(camera, std::min(away > 0 ? away : goal.distance, goal.distance));
    flight.to = goal;
    detail::JointChange(transition, due).restart(flight.progress, 0.0F, 1.0F);
    flight.place(camera);
  });
  detail::run_callbacks(due);
}

void fly_to(Node camera, DVec3 target, double distance, const Transition& transition) {
  const Orbit now = orbit_of(camera, 1);
  fly_to(camera, {target, distance, now.yaw, now.pitch}, transition);
}

}  // namespace gnomon
