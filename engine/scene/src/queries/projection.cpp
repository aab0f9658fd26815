#include "gnomon/scene/projection.hpp"

#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/camera.hpp"

namespace gnomon {
namespace {

/// Metres from the bottom of the picture to its top.
double view_height_at(const Camera& lens, double depth) {
  if (lens.projection == Projection::orthographic) return lens.height;
  return 2 * depth * std::tan(lens.field_of_view.radians() / 2.0);
}

}  // namespace

std::optional<ScreenPoint> to_screen(Node camera, DVec3 point, Vec2 picture_size) {
  const auto& lens = camera.get<Camera>();
  const WorldTransform eye = camera.world();
  const DVec3 seen = glm::conjugate(glm::dquat(eye.rotation())) * (point - eye.position);
  const double depth = -seen.z;
  if (!(depth >= lens.near_plane && depth <= lens.far_plane)) return std::nullopt;
  const Rect area = lens.viewport_in(picture_size);
  const double pixels_per_metre = area.height / view_height_at(lens, depth);
  return ScreenPoint{area.center() + Vec2(seen.x * pixels_per_metre, -seen.y * pixels_per_metre),
                     depth};
}

DVec3 to_world(Node camera, ScreenPoint point, Vec2 picture_size) {
  const Rect area = camera.get<Camera>().viewport_in(picture_size);
  detail::require_positive("the picture's height", area.height);
  const WorldTransform eye = camera.world();
  const double metres_per_pixel = view_height_at(camera.get<Camera>(), point.depth) / area.height;
  const Vec2 offset = point.pixel - area.center();
  const DVec3 seen(offset.x * metres_per_pixel, -offset.y * metres_per_pixel, -point.depth);
  return eye.position + glm::dquat(eye.rotation()) * seen;
}

}  // namespace gnomon
