#pragma once

#include <array>
#include <span>
#include <vector>

#include "gnomon/scene/detail/component_pool.hpp"
#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/mesh.hpp"

namespace gnomon::detail {

/// A bounding volume hierarchy over boxes that do not move: a mesh's triangles, or instances.
class StaticBvh {
 public:
  struct TreeNode {
    Aabb box;
    std::array<std::uint32_t, 2> children{};  ///< A leaf has no_index, and then its item.
  };

  StaticBvh() = default;
  /// An item is an index into `boxes`. Those with an empty box are left out.
  explicit StaticBvh(std::span<const Aabb> boxes);
  /// An item is a triangle at rest, in the mesh's space.
  explicit StaticBvh(const MeshData& mesh);

  /// The root comes first.
  std::span<const TreeNode> nodes() const { return nodes_; }

  /// Calls `visit(item)` for those whose box, and every box above it, passes `test`.
  template <class Test, class Visit>
  void descend(const Test& test, const Visit& visit, std::uint32_t node = 0) const {
    if (nodes_.empty() || !test(nodes_[node].box)) return;
    const auto children = nodes_[node].children;
    if (children[0] == no_index) return visit(children[1]);
    for (const std::uint32_t child : children) descend(test, visit, child);
  }

 private:
  struct Item {
    Vec3 center;
    std::uint32_t index;
  };

  std::uint32_t build(std::span<const Aabb> boxes, std::span<Item> items);

  std::vector<TreeNode> nodes_;
};

}  // namespace gnomon::detail
