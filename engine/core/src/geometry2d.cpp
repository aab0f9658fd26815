#include "gnomon/core/geometry2d.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "gnomon/core/drop_shadow.hpp"

namespace gnomon {

Rect intersection(const Rect& a, const Rect& b) {
  const Rect both = Rect::from_corners(glm::max(a.min(), b.min()), glm::min(a.max(), b.max()));
  return both.empty() || a.empty() || b.empty() ? Rect{} : both;
}

Rect united(const Rect& a, const Rect& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  return Rect::from_corners(glm::min(a.min(), b.min()), glm::max(a.max(), b.max()));
}

Rect rounded_out(const Rect& rect, float grid) {
  return Rect::from_corners(glm::floor(rect.min() / grid) * grid,
                            glm::ceil(rect.max() / grid) * grid);
}

Affine Affine::rotation(Angle angle) {
  const float cosine = std::cos(angle.radians());
  const float sine = std::sin(angle.radians());
  return {cosine, sine, -sine, cosine, 0, 0};
}

Affine Affine::fit(const Rect& content, const Rect& frame) {
  const float scale = std::min(frame.width / content.width, frame.height / content.height);
  const Vec2 offset = frame.center() - content.center() * scale;
  return {scale, 0, 0, scale, offset.x, offset.y};
}

Rect Affine::apply(const Rect& rect) const {
  const Vec2 across = apply_to_vector({rect.width, 0});
  const Vec2 down = apply_to_vector({0, rect.height});
  const Vec2 corner = apply(rect.min()) + glm::min(across, 0.0F) + glm::min(down, 0.0F);
  const Vec2 size = glm::abs(across) + glm::abs(down);
  return {corner.x, corner.y, size.x, size.y};
}

float Affine::max_scale() const {
  // The larger singular value of the linear part.
  return (std::hypot(a + d, b - c) + std::hypot(a - d, b + c)) / 2;
}

std::optional<Affine> Affine::inverse() const {
  const float scale = 1 / determinant();
  if (!std::isfinite(scale) || scale == 0) return std::nullopt;
  const Affine linear{d * scale, -b * scale, -c * scale, a * scale, 0, 0};
  return linear * translation({-tx, -ty});
}

Vec2 DropShadow::offset() const {
  return distance * Vec2(std::sin(angle.radians()), -std::cos(angle.radians()));
}

}  // namespace gnomon
