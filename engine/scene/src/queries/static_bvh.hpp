#pragma once

#include <array>
#include <span>
#include <vector>

#include "probe.hpp"

namespace gnomon::detail {

/// A bounding volume hierarchy over boxes that do not move: a mesh's triangles, or instances.
class StaticBvh {
 public:
  StaticBvh() = default;
  /// An item is an index into `boxes`. Those with an empty box are left out.
  explicit StaticBvh(std::span<const Aabb> boxes);

  template <class Found>
  void search(const Placement& placement, const Bounds& reach, const Found& found) const {
    if (!nodes_.empty()) search_tree(nodes_, 0, placement, reach, found);
  }

 private:
  struct TreeNode {
    Aabb box;
    std::array<std::uint32_t, 2> children{};
  };
  struct Item {
    Vec3 center;
    std::uint32_t index;
  };

  std::uint32_t build(std::span<const Aabb> boxes, std::span<Item> items);

  std::vector<TreeNode> nodes_;
};

}  // namespace gnomon::detail
