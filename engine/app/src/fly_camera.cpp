#include "gnomon/app/fly_camera.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"

#include "pose.hpp"

namespace gnomon {
namespace {

constexpr Angle look_per_stick_second = 120_deg;
constexpr Angle steepest_look = 89.5_deg;  // Straight up or down, the view has no yaw to keep.
constexpr double speed_per_notch = 1.25;

float key_axis(const Input& input, Key less, Key more) {
  return (input.held(more) ? 1.0F : 0.0F) - (input.held(less) ? 1.0F : 0.0F);
}

}  // namespace

FlyCamera::FlyCamera(Node camera, const FlyCameraOptions& options)
    : camera_(camera), options_(options) {
  detail::require_positive("FlyCameraOptions::speed", options.speed);
  detail::require_finite("FlyCameraOptions::turn_per_pixel", options.turn_per_pixel.degrees());
}

void FlyCamera::update(const Input& input, const Frame& frame) {
  const Gamepad& pad = input.gamepad();
  const double seconds = frame.real_delta.count();
  const WorldTransform world = camera_.world();
  options_.speed =
      std::clamp(options_.speed * std::pow(speed_per_notch, input.wheel().y), 1e-6, 1e12);

  const Vec2 drag =
      options_.look_button ? input.drag(*options_.look_button) : input.pointer_motion();
  const Vec2 stick = pad.right_stick();
  Quat rotation = world.rotation();
  if (drag != Vec2(0) || stick != Vec2(0)) {
    auto heading = detail::Heading::away_from(rotation * Vec3(0, 0, 1));
    heading.yaw -= options_.turn_per_pixel * drag.x + look_per_stick_second * stick.x * seconds;
    heading.pitch += options_.turn_per_pixel * drag.y - look_per_stick_second * stick.y * seconds;
    heading.pitch = std::clamp(heading.pitch, -steepest_look, steepest_look);
    rotation = heading.rotation();
  }

  const float right = key_axis(input, Key::a, Key::d) + pad.left_stick().x;
  const float ahead = key_axis(input, Key::s, Key::w) + pad.left_stick().y;
  const float up = key_axis(input, Key::q, Key::e) + pad.right_trigger() - pad.left_trigger();
  Vec3 direction = rotation * Vec3(right, 0, -ahead) + Vec3(0, up, 0);
  direction /= std::max(1.0F, glm::length(direction));
  if (direction == Vec3(0) && rotation == world.rotation()) return;

  const bool hurry = input.held(Key::left_shift) || input.held(Key::right_shift);
  const double metres = options_.speed * (hurry ? 4 : 1) * seconds;
  detail::set_world_pose(camera_, world.position + DVec3(direction) * metres, rotation);
}

}  // namespace gnomon
