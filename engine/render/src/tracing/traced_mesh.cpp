#include "tracing/traced_mesh.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "scene/drawable.hpp"

namespace gnomon::detail {

TracedMesh::TracedMesh(const MeshData& mesh)
    : positions_(mesh.positions), indices_(mesh.indices), uvs_{mesh.uvs, mesh.second_uvs} {
  if (indices_.empty()) {
    indices_.resize(positions_.size());
    std::iota(indices_.begin(), indices_.end(), 0);
  }
  colors_.reserve(mesh.colors.size());
  for (const Color& color : mesh.colors) colors_.emplace_back(color.r, color.g, color.b, color.a);
}

void TracedMesh::build() {
  if (built_) return;
  std::vector<Aabb> boxes(triangle_count());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    for (const Vec3 corner : corners(i)) boxes[i].include(corner);
    if (!is_drawable(boxes[i]) || !(glm::length(DVec3(area_vector(i))) > 0)) boxes[i] = {};
  }
  bvh_ = WideBvh(boxes, lane_count);
  packets_.resize(bvh_.leaves().size());
  for (std::size_t i = 0; i < packets_.size(); ++i) {
    const WideBvh::Leaf& leaf = bvh_.leaves()[i];
    for (int lane = 0; lane < lane_count && (lane == 0 || leaf[lane] != leaf[lane - 1]); ++lane) {
      const auto [a, b, c] = corners(leaf[lane]);
      const Mat3 parts(a, b - a, c - a);
      for (int n = 0; n < 9; ++n) packets_[i].numbers[n][lane] = parts[n / 3][n % 3];
    }
  }
  built_ = true;
}

std::array<Vec3, 3> TracedMesh::corners(std::uint32_t triangle) const {
  const std::uint32_t* index = &indices_[std::size_t{3} * triangle];
  return {positions_[index[0]], positions_[index[1]], positions_[index[2]]};
}

Vec3 TracedMesh::area_vector(std::uint32_t triangle) const {
  const auto [a, b, c] = corners(triangle);
  return 0.5F * glm::cross(b - a, c - a);
}

bool TracedMesh::touches(const Aabb& box) const {
  const auto is_near = [&](std::uint32_t triangle) {
    Aabb around;
    for (const Vec3 corner : corners(triangle)) around.include(corner);
    const Vec3 normal = area_vector(triangle);
    return overlap(around, box) &&
           std::abs(glm::dot(normal, box.center() - corners(triangle)[0])) <=
               glm::dot(glm::abs(normal), box.half_size());
  };
  return bvh_.any_within(
      box, [&](std::uint32_t leaf) { return std::ranges::any_of(bvh_.leaves()[leaf], is_near); });
}

}  // namespace gnomon::detail
