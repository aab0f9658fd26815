#include "gnomon/scene/primitives.hpp"

#include <numbers>
#include <span>

#include "gnomon/core/internal/require.hpp"

namespace gnomon {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

/// A point of an outline that is spun about Y. The x of each vector points away from the axis.
struct OutlinePoint {
  Vec2 position;
  Vec2 normal;
};

void add_square(MeshData& mesh, Vec3 center, Vec3 normal, Vec3 up, float side) {
  const Vec3 right = glm::cross(up, normal);
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const Vec2 uv : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)}) {
    mesh.positions.push_back(center + side * ((uv.x - 0.5F) * right + (0.5F - uv.y) * up));
    mesh.normals.push_back(normal);
    mesh.uvs.push_back(uv);
  }
  for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

/// Spins an outline that runs down the outside of the shape.
void add_lathe(MeshData& mesh, std::span<const OutlinePoint> outline, int segments) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  const auto rows = static_cast<std::uint32_t>(outline.size());
  const auto columns = static_cast<std::uint32_t>(segments + 1);
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const float angle = 2 * half_turn * static_cast<float>(column % segments) / segments;
      const auto spun = [&](Vec2 v) {
        return Vec3(-v.x * std::sin(angle), v.y, -v.x * std::cos(angle));
      };
      mesh.positions.push_back(spun(outline[row].position));
      mesh.normals.push_back(spun(outline[row].normal));
      mesh.uvs.emplace_back(static_cast<float>(column) / segments,
                            static_cast<float>(row) / (rows - 1));
      if (row == 0 || column == 0) continue;
      const std::uint32_t low = first + row * columns + column;
      const std::uint32_t high = low - columns;
      // A row on the axis would make triangles without area.
      if (outline[row].position.x > 0)
        mesh.indices.insert(mesh.indices.end(), {high - 1, low - 1, low});
      if (outline[row - 1].position.x > 0)
        mesh.indices.insert(mesh.indices.end(), {high - 1, low, high});
    }
  }
}

void add_band(MeshData& mesh, Vec2 from, Vec2 to, int segments) {
  const Vec2 normal = glm::normalize(Vec2(from.y - to.y, to.x - from.x));
  add_lathe(mesh, std::array<OutlinePoint, 2>{{{from, normal}, {to, normal}}}, segments);
}

/// A flat end, with the texture laid on it from above.
void add_cap(MeshData& mesh, Vec2 from, Vec2 to, int segments) {
  const std::size_t first = mesh.positions.size();
  add_band(mesh, from, to, segments);
  for (std::size_t i = first; i < mesh.positions.size(); ++i) {
    mesh.uvs[i] = Vec2(mesh.positions[i].x, mesh.positions[i].z) / (2 * (from.x + to.x)) + 0.5F;
  }
}

/// Spins an arc that starts at the top of a circle, `offset` from the axis.
Mesh spun_arc(float offset, float radius, float sweep, int steps, int segments) {
  std::vector<OutlinePoint> outline;
  for (int step = 0; step <= steps; ++step) {
    const float angle = sweep * static_cast<float>(step) / steps;
    const Vec2 normal(step == steps ? 0 : std::sin(angle), std::cos(angle));
    outline.push_back({Vec2(offset, 0) + radius * normal, normal});
  }
  MeshData data;
  add_lathe(data, outline, segments);
  return mesh(std::move(data));
}

void check_round_shape(float radius, int segments) {
  detail::require_positive("radius", radius);
  detail::require_between("segments", segments, 3, 4096);
}

Mesh capped_shape(float top_radius, float radius, float height, int segments) {
  check_round_shape(radius, segments);
  detail::require_positive("height", height);
  const float top = height / 2;
  MeshData data;
  if (top_radius > 0) add_cap(data, {0, top}, {top_radius, top}, segments);
  add_band(data, {top_radius, top}, {radius, -top}, segments);
  add_cap(data, {radius, -top}, {0, -top}, segments);
  return mesh(std::move(data));
}

}  // namespace

Mesh cube(float side) {
  detail::require_positive("side", side);
  MeshData data;
  for (int face = 0; face < 6; ++face) {
    Vec3 normal(0);
    normal[face / 2] = face % 2 == 0 ? 1 : -1;
    const Vec3 up = normal.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -normal.y);
    add_square(data, normal * (side / 2), normal, up, side);
  }
  return mesh(std::move(data));
}

Mesh plane(float side) {
  detail::require_positive("side", side);
  MeshData data;
  add_square(data, {0, 0, 0}, {0, 1, 0}, {0, 0, -1}, side);
  return mesh(std::move(data));
}

Mesh sphere(float radius, int segments) {
  check_round_shape(radius, segments);
  return spun_arc(0, radius, half_turn, (segments + 1) / 2, segments);
}

Mesh cylinder(float radius, float height, int segments) {
  return capped_shape(radius, radius, height, segments);
}

Mesh cone(float radius, float height, int segments) {
  return capped_shape(0, radius, height, segments);
}

Mesh torus(float radius, float tube_radius, int segments) {
  check_round_shape(radius, segments);
  detail::require_positive("tube_radius", tube_radius);
  return spun_arc(radius, tube_radius, 2 * half_turn, std::max(3, segments / 2), segments);
}

}  // namespace gnomon
