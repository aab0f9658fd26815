#pragma once

#include "tracing/wide_bvh.hpp"

namespace gnomon::detail {

/// Where a ray meets a triangle.
struct TriangleHit {
  float distance = 0;  ///< In lengths of the ray's direction.
  std::uint32_t triangle = 0;
  Vec2 weights{0};  ///< Of the second and the third corner.
  bool front = false;
};

/// A copy of what rays need of a mesh, so that other threads can trace while the mesh changes.
class TracedMesh {
 public:
  explicit TracedMesh(const MeshData& mesh);

  /// The slow part of making it, which all that follows needs. A second call does nothing.
  void build();

  const Aabb& bounds() const { return bvh_.bounds(); }
  std::uint32_t triangle_count() const { return indices_.size() / 3; }
  std::array<Vec3, 3> corners(std::uint32_t triangle) const;
  /// Towards the front, and as long as the triangle's area.
  Vec3 area_vector(std::uint32_t triangle) const;
  Vec3 position(const TriangleHit& hit) const { return blend(positions_, hit, Vec3(0)); }
  Vec2 uv(const TriangleHit& hit, int set) const { return blend(uvs_.at(set), hit, Vec2(0)); }
  Vec4 color(const TriangleHit& hit) const { return blend(colors_, hit, Vec4(1)); }

  /// Whether a triangle may touch the box.
  bool touches(const Aabb& box) const;
  /// Like WideBvh::trace, but it calls `visit(hit)`.
  template <class Visit>
  bool trace(Vec3 origin, Vec3 direction, const float& length, const Visit& visit) const;

 private:
  /// A leaf's triangles: the first corner and the edges from it, each as x, y and z.
  struct Packet {
    std::array<Lanes, 9> numbers{};

    Vec3 vector(std::size_t part, int lane) const {
      return {numbers[3 * part][lane], numbers[3 * part + 1][lane], numbers[3 * part + 2][lane]};
    }
  };

  template <class Value>
  Value blend(const std::vector<Value>& values, const TriangleHit& hit, Value otherwise) const {
    if (values.empty()) return otherwise;
    const std::uint32_t* index = &indices_[std::size_t{3} * hit.triangle];
    const Value first = values[index[0]];
    return first + (values[index[1]] - first) * hit.weights.x +
           (values[index[2]] - first) * hit.weights.y;
  }

  std::vector<Vec3> positions_;
  std::vector<std::uint32_t> indices_;
  std::array<std::vector<Vec2>, 2> uvs_;
  std::vector<Vec4> colors_;
  bool built_ = false;
  WideBvh bvh_;
  std::vector<Packet> packets_;
};

// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997.
template <class Visit>
bool TracedMesh::trace(Vec3 origin, Vec3 direction, const float& length, const Visit& visit) const {
  return bvh_.trace(origin, direction, length, [&](std::uint32_t leaf) {
    const Packet& packet = packets_[leaf];
    Lanes distances;
    Lanes us;
    Lanes vs;
    Lanes sides;
    for_lanes([&](int i) {
      constexpr float slack = 1e-5F;  // Closes the cracks between neighbours.
      const Vec3 from_corner = origin - packet.vector(0, i);
      const Vec3 p = glm::cross(direction, packet.vector(2, i));
      const Vec3 q = glm::cross(from_corner, packet.vector(1, i));
      sides[i] = 1 / glm::dot(packet.vector(1, i), p);
      const float u = us[i] = glm::dot(from_corner, p) * sides[i];
      const float v = vs[i] = glm::dot(direction, q) * sides[i];
      const float nearest_edge = u < v ? u : v;
      const float rest = 1 - u - v;
      const float inside = (nearest_edge < rest ? nearest_edge : rest) >= -slack ? 1 : 0;
      distances[i] = glm::dot(packet.vector(2, i), q) * sides[i] * inside;
    });
    for (int i = 0; i < lane_count; ++i) {
      if (distances[i] > 0 && distances[i] < length &&
          visit(TriangleHit{distances[i], bvh_.leaves()[leaf][i], {us[i], vs[i]}, sides[i] > 0})) {
        return true;
      }
    }
    return false;
  });
}

}  // namespace gnomon::detail
