#pragma once

#include <array>

#include "gnomon/scene/mesh.hpp"

// Reads a mesh's points, lines or triangles in one way, whether it has indices or not.
namespace gnomon::detail {

inline std::size_t corner_count(const MeshData& mesh) {
  return mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size();
}

inline std::size_t vertex_at(const MeshData& mesh, std::size_t corner) {
  return mesh.indices.empty() ? corner : mesh.indices[corner];
}

/// Zero for points and lines.
inline std::size_t triangle_count(const MeshData& mesh) {
  return mesh.topology == Topology::triangles ? corner_count(mesh) / 3 : 0;
}

inline std::array<Vec3, 3> triangle_of(const MeshData& mesh, std::size_t index) {
  const auto corner = [&](std::size_t i) { return mesh.positions[vertex_at(mesh, 3 * index + i)]; };
  return {corner(0), corner(1), corner(2)};
}

}  // namespace gnomon::detail
