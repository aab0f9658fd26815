#pragma once

#include <array>
#include <vector>

#include "probe.hpp"

namespace gnomon::detail {

/// A bounding volume hierarchy whose boxes come, move and go, each in logarithmic time. After
/// Catto, "Dynamic Bounding Volume Hierarchies", GDC 2019, but balanced by height, so that a heap
/// of equal boxes cannot make it a list.
class DynamicBvh {
 public:
  /// Items are small numbers. An empty box takes the item out.
  void set(std::uint32_t item, const Bounds& box);

  template <class Found>
  void search(const Probe& probe, const Found& found) const {
    if (root_ != no_index) search_tree(nodes_, root_, probe.probe_from_world, probe.reach, found);
  }

 private:
  struct TreeNode {
    Bounds box;
    std::array<std::uint32_t, 2> children{};
    std::uint32_t parent = no_index;
    int height = 0;
  };

  std::uint32_t allocate(const TreeNode& node);
  void insert(std::uint32_t leaf);
  void remove(std::uint32_t leaf);
  std::uint32_t best_sibling(const Bounds& box) const;
  /// Makes `node` the child of `parent` in place of `old`.
  void replace(std::uint32_t parent, std::uint32_t old, std::uint32_t node);
  void refit_ancestors(std::uint32_t node);
  void balance(std::uint32_t node);
  void refit(std::uint32_t node);

  std::vector<TreeNode> nodes_;
  std::vector<std::uint32_t> vacant_;
  std::vector<std::uint32_t> leaf_of_item_;
  std::uint32_t root_ = no_index;
};

}  // namespace gnomon::detail
