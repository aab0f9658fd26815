#include "viewer_camera.hpp"

#include <algorithm>
#include <utility>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/scene/camera.hpp"

#include "staging.hpp"

namespace gnomon::cli {
namespace {

/// The middle of the window, clear of the panel.
Size free_area(Size window) {
  return {std::max({window.width - 720, window.width / 2, 1}), std::max(window.height, 1)};
}

/// A scene that the viewer saved has the viewer's camera already.
Node own_camera(Scene& scene, Size picture) {
  const Node saved = scene.find("camera");
  return saved && saved.has<Camera>() ? saved : add_framing_camera(scene, free_area(picture));
}

bool steers(const Input& input) {
  const Vec2 drag = input.drag(MouseButton::left) + input.drag(MouseButton::middle) +
                    input.drag(MouseButton::right);
  return drag != Vec2(0) || input.wheel().y != 0 || input.gamepad().right_stick() != Vec2(0);
}

/// How far ahead of a camera the scene's middle is, and never too near to zoom from.
double distance_ahead(Node camera, Node root) {
  const Bounds all = bounds(root);
  const double size = all.empty() ? 0 : glm::length(all.size());
  if (size == 0) return Orbit{}.distance;
  const WorldTransform world = camera.world();
  const DVec3 ahead = world.rotation() * Vec3(0, 0, -1);
  return std::max(glm::dot(all.center() - world.position, ahead), size / 20);
}

OrbitCamera orbit_ahead(Node camera, double distance) {
  const WorldTransform world = camera.world();
  const DVec3 ahead = world.rotation() * Vec3(0, 0, -1);
  return OrbitCamera(camera, {.target = world.position + ahead * distance});
}

}  // namespace

ViewerCamera::ViewerCamera(Scene& scene, Node start, Size picture)
    : root_(scene.root()),
      own_(own_camera(scene, picture)),
      orbit_(orbit_ahead(own_, distance_ahead(own_, root_))) {
  look_through(start);
}

void ViewerCamera::update(const Input& input, const Frame& frame) {
  if (steers(input)) take_over();
  if (borrowed_) return;
  if (fly_) {
    fly_->update(input, frame);
    return;
  }
  const Orbit before = orbit_.orbit();
  orbit_.update(input, frame);
  if (orbit_.orbit().distance != before.distance) fit_near_plane(own_, orbit_.orbit().distance);
}

void ViewerCamera::show_all_of(Node subject, const Frame& frame) {
  set_flying(false);
  const glm::ivec2 window = frame.logical_size();
  orbit_.fit(bounds(subject), free_area({window.x, window.y}), 400ms);
  fit_near_plane(own_, orbit_.orbit().distance);
}

void ViewerCamera::set_flying(bool on) {
  take_over();
  if (on == flying()) return;
  const double distance = orbit_.orbit().distance;
  if (on) {
    fly_.emplace(own_, FlyCameraOptions{.speed = distance / 4, .look_button = MouseButton::left});
    fit_near_plane(own_, distance / 20);
  } else {
    fly_.reset();
    orbit_ = orbit_ahead(own_, distance);
  }
}

void ViewerCamera::take_over() {
  if (!borrowed_) return;
  const WorldTransform world = borrowed_.world();
  Camera lens = std::exchange(borrowed_, {}).get<Camera>();
  lens.far_plane = Camera{}.far_plane;
  own_.set(lens);
  own_.set(Transform{world.position, world.rotation()});
  orbit_ = orbit_ahead(own_, distance_ahead(own_, root_));
}

}  // namespace gnomon::cli
