#include "gnomon/scene/ray.hpp"

#include <glm/geometric.hpp>

#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/projection.hpp"

namespace gnomon {

DVec3 Ray::at(double distance) const { return origin + glm::normalize(direction) * distance; }

Ray ray_through(Node camera, Vec2 pixel, Vec2 picture_size) {
  if (picture_size == Vec2(0)) return ray_through(camera, {1, 1}, {2, 2});  // A minimised window.
  const double near_plane = camera.get<Camera>().near_plane;
  const DVec3 start = to_world(camera, {pixel, near_plane}, picture_size);
  const DVec3 beyond = to_world(camera, {pixel, near_plane + 1000}, picture_size);
  return {start, glm::normalize(beyond - start)};
}

}  // namespace gnomon
