#pragma once

#include <array>
#include <vector>

#include "gnomon/scene/mesh.hpp"

#include "culling/bvh.hpp"

namespace gnomon::detail {

inline std::size_t triangle_count(const MeshData& mesh) {
  return (mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size()) / 3;
}

inline std::array<Vec3, 3> triangle_of(const MeshData& mesh, std::size_t index) {
  const auto corner = [&](std::size_t i) {
    return mesh.positions[mesh.indices.empty() ? i : mesh.indices[i]];
  };
  return {corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)};
}

/// A BVH over a mesh's triangles at rest, in the mesh's space.
class TriangleBvh {
 public:
  explicit TriangleBvh(const MeshData& mesh) {
    items_.resize(triangle_count(mesh));
    bvh_.grow_to(items_.size());
    for (std::uint32_t i = 0; i < items_.size(); ++i) {
      for (const Vec3 corner : triangle_of(mesh, i)) items_[i].box.include(corner);
      bvh_.touch(i);
    }
    bvh_.refit(items_);
  }

  /// Calls `visit(corners)` for the triangles whose box, and every box above it, passes `test`.
  template <class Test, class Visit>
  void descend(const MeshData& mesh, const Test& test, const Visit& visit) const {
    bvh_.descend(test, [&](std::uint32_t i) {
      if (test(items_[i].box)) visit(triangle_of(mesh, i));
    });
  }

 private:
  struct Item {
    Aabb box;
  };

  std::vector<Item> items_;
  Bvh<Item> bvh_;
};

}  // namespace gnomon::detail
