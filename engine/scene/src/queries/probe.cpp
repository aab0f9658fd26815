#include "probe.hpp"

#include <cmath>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "gnomon/core/internal/require.hpp"

namespace gnomon::detail {

void require_finite_point(std::string_view name, DVec3 point) {
  for (int i = 0; i < 3; ++i) require_finite(name, point[i]);
}

Probe probe_along(const Ray& ray, double max_distance) {
  require_finite_point("a ray's origin", ray.origin);
  require_positive("the length of a ray's direction", glm::length(ray.direction));
  require_between("max_distance", max_distance, 0, HUGE_VAL);
  const DVec3 z = glm::normalize(ray.direction);
  const DVec3 aside = std::abs(z.y) < 0.5 ? DVec3(0, 1, 0) : DVec3(1, 0, 0);
  const DVec3 x = glm::normalize(glm::cross(aside, z));
  const glm::dmat3 turn = glm::transpose(glm::dmat3(x, glm::cross(z, x), z));
  return {{turn, -(turn * ray.origin)}, {DVec3(0), {0, 0, max_distance}}};
}

}  // namespace gnomon::detail
