#include "shapes.hpp"

#include <cmath>
#include <functional>
#include <numbers>

#include <glm/geometric.hpp>

namespace examples {
namespace {

using gnomon::Vec2;
using gnomon::Vec3;

constexpr float turn = 2 * std::numbers::pi_v<float>;

/// The surface of `point(u, v)`, for both from 0 to 1.
gnomon::Mesh surface(std::uint32_t columns, std::uint32_t rows,
                     const std::function<Vec3(float, float)>& point) {
  constexpr float step = 1e-3F;
  gnomon::MeshData mesh;
  for (std::uint32_t i = 0; i < columns * rows; ++i) {
    const Vec2 uv = Vec2(i % columns, i / columns) / Vec2(columns - 1, rows - 1);
    const float v = glm::mix(step, 1 - step, uv.y);  // A pole has no normal of its own.
    mesh.positions.push_back(point(uv.x, uv.y));
    const Vec3 along_v = glm::normalize(point(uv.x, v + step) - point(uv.x, v - step));
    mesh.normals.push_back(
        glm::normalize(glm::cross(point(uv.x + step, v) - point(uv.x - step, v), along_v)));
    mesh.tangents.emplace_back(along_v, 1);
    mesh.uvs.push_back(uv);
    if (uv.x < 1 && uv.y < 1)
      mesh.indices.insert(mesh.indices.end(),
                          {i, i + 1, i + columns, i + 1, i + columns + 1, i + columns});
  }
  return gnomon::mesh(std::move(mesh));
}

Vec3 around_y(float u, float radius, float height) {
  return {radius * std::sin(turn * u), height, radius * std::cos(turn * u)};
}

}  // namespace

gnomon::Mesh vase() {
  return surface(97, 64, [](float u, float v) {
    const float belly = 0.2F + 0.13F * std::sin(turn * 0.95F * v) + 0.05F * (1 - v);
    const float flutes = 1 + 0.035F * std::sin(turn * (8 * u + 1.5F * v));
    const float ends = std::min({30 * v, 30 * (1 - v), 1.0F});
    return around_y(u, belly * flutes * std::sqrt(std::max(ends * (2 - ends), 0.0F)), v);
  });
}

gnomon::Mesh spinning_top() {
  return surface(97, 96, [](float u, float v) {
    const float rise = 2 * v - 1;
    const float radius =
        0.34F * std::exp(-9 * rise * rise) + 0.08F * std::sqrt(std::max(1 - rise * rise, 0.0F));
    return around_y(u, radius, 0.36F * rise);
  });
}

gnomon::Mesh knot() {
  const auto spine = [](float u) {
    const float reach = 0.28F + 0.13F * std::cos(3 * turn * u);
    return Vec3(reach * std::sin(2 * turn * u), reach * std::cos(2 * turn * u),
                0.15F * std::sin(3 * turn * u));
  };
  return surface(161, 25, [&](float u, float v) {
    const Vec3 along = glm::normalize(spine(u + 0.01F) - spine(u - 0.01F));
    const Vec3 side = glm::normalize(glm::cross(along, Vec3(0, 0, 1)));
    return spine(u) +
           0.105F * (side * std::sin(turn * v) + glm::cross(along, side) * std::cos(turn * v));
  });
}

gnomon::Mesh drape() {
  return surface(161, 48, [](float u, float v) {
    const float hanging = std::max(1 - v / 0.6F, 0.0F);  // 1 at the hem, 0 from the equator up.
    const float latitude = std::max(v - 0.6F, 0.0F) / 0.4F * turn / 4;
    const float folds = std::sin(9 * turn * u + 1.3F * std::sin(2 * turn * u)) +
                        0.35F * std::sin(17 * turn * u + 2 * hanging);
    const float loose = std::pow(std::max(1 - v / 0.8F, 0.0F), 1.2F);
    return around_y(u, 0.4F * std::cos(latitude) + loose * (0.14F + 0.085F * folds),
                    0.4F * std::sin(latitude) - 0.9F * hanging);
  });
}

}  // namespace examples
