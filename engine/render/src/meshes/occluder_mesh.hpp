#pragma once

#include <array>
#include <vector>

#include "gnomon/scene/mesh.hpp"

namespace gnomon::detail {

/// The largest triangles of a mesh, joined along their edges. They hide nothing that the mesh does
/// not.
struct OccluderMesh {
  static constexpr std::size_t most_triangles = 128;
  static constexpr std::uint16_t no_neighbour = most_triangles;

  struct Triangle {
    std::array<std::uint16_t, 3> corners;
    /// Beyond the edge that starts at each corner, and wound the same way.
    std::array<std::uint16_t, 3> neighbours{no_neighbour, no_neighbour, no_neighbour};
  };

  OccluderMesh() = default;
  /// It stays empty for a mesh that deforms, or whose largest triangles are little of it.
  explicit OccluderMesh(const MeshData& mesh);

  std::vector<Vec3> corners;
  std::vector<Triangle> triangles;
};

}  // namespace gnomon::detail
