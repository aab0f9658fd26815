#include "meshes/occluder_mesh.hpp"

#include <algorithm>
#include <tuple>

#include <glm/geometric.hpp>

#include "gnomon/scene/internal/mesh_corners.hpp"

namespace gnomon::detail {
namespace {

/// Three corners for each. None if they are less than a quarter of the surface.
std::vector<Vec3> largest_triangles(const MeshData& mesh) {
  using Sized = std::pair<float, std::size_t>;
  std::vector<Sized> largest;  // A heap with the smallest on top.
  double whole = 0;
  for (std::size_t i = 0; i < triangle_count(mesh); ++i) {
    const auto [a, b, c] = triangle_of(mesh, i);
    const float area = glm::length(glm::cross(b - a, c - a));
    if (!(area > 0)) continue;
    whole += area;
    if (largest.size() == OccluderMesh::most_triangles) {
      if (area <= largest.front().first) continue;
      std::ranges::pop_heap(largest, std::greater());
      largest.pop_back();
    }
    largest.emplace_back(area, i);
    std::ranges::push_heap(largest, std::greater());
  }
  std::vector<Vec3> corners;
  double kept = 0;
  for (const auto& [area, index] : largest) {
    kept += area;
    for (const Vec3 corner : triangle_of(mesh, index)) corners.push_back(corner);
  }
  return kept >= whole / 4 ? corners : std::vector<Vec3>();
}

}  // namespace

OccluderMesh::OccluderMesh(const MeshData& mesh) {
  if (mesh.topology != Topology::triangles || !mesh.joints.empty() || !mesh.morph_targets.empty())
    return;
  const std::vector<Vec3> loose = largest_triangles(mesh);

  // Corners are welded by position, since a crease or a seam of the UVs splits vertices.
  const auto ordered = [](Vec3 corner) { return std::tuple(corner.x, corner.y, corner.z); };
  corners = loose;
  std::ranges::sort(corners, {}, ordered);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  corners.shrink_to_fit();
  triangles.resize(loose.size() / 3);
  for (std::size_t i = 0; i < loose.size(); ++i) {
    triangles[i / 3].corners.at(i % 3) =
        std::ranges::lower_bound(corners, ordered(loose[i]), {}, ordered) - corners.begin();
  }

  using Edge = std::array<std::uint16_t, 3>;  // From, to, and its triangle.
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < loose.size(); ++i) {
    const auto& of_triangle = triangles[i / 3].corners;
    edges.push_back(
        {of_triangle.at(i % 3), of_triangle.at((i + 1) % 3), static_cast<std::uint16_t>(i / 3)});
  }
  std::vector<Edge> sorted = edges;
  std::ranges::sort(sorted);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto back = std::ranges::lower_bound(sorted, Edge{edges[i][1], edges[i][0], 0});
    if (back != sorted.end() && (*back)[0] == edges[i][1] && (*back)[1] == edges[i][0])
      triangles[i / 3].neighbours.at(i % 3) = (*back)[2];
  }
}

}  // namespace gnomon::detail
