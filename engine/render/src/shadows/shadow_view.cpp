#include "shadows/shadow_view.hpp"

#include <glm/matrix.hpp>

#include "slots.hpp"

namespace gnomon::detail {

Mat3 light_basis(Vec3 direction) {
  const float level = direction.x * direction.x + direction.z * direction.z;
  const Vec3 x =
      level > 1e-12F ? Vec3(-direction.z, 0, direction.x) / std::sqrt(level) : Vec3(1, 0, 0);
  return {x, glm::cross(x, direction), direction};
}

Mat4 ShadowView::clip_from_relative() const {
  Mat4 rows(Vec4(basis[0] * scale.x, 0), Vec4(basis[1] * scale.y, 0), Vec4(basis[2] * scale.z, 0),
            Vec4(0, 0, 0, 1));
  if (perspective) {
    rows[2] = Vec4(0, 0, 0, lamp_map_near / scale.z);
    rows[3] = Vec4(basis[2], 0);
  }
  return glm::transpose(rows);
}

Corners ShadowView::corners() const {
  Corners corners = corners_of({Vec3(-1, -1, 0) / scale, 1.0F / scale});
  for (Vec3& corner : corners) {
    corner = anchor + basis * Vec3(Vec2(corner) * (perspective ? corner.z : 1), corner.z);
  }
  return corners;
}

}  // namespace gnomon::detail
