#pragma once

#include <array>
#include <span>
#include <vector>

#include <glm/vector_relational.hpp>

#include "gnomon/scene/internal/aabb.hpp"

namespace gnomon::detail {

inline constexpr int lane_count = 4;
using Lanes = std::array<float, lane_count>;

/// Calls `body(lane)` in a loop that becomes one SIMD instruction for each operation.
template <class Body>
void for_lanes(const Body& body) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 1  // GCC would unroll it first, and then keep its branches.
#endif
  for (int lane = 0; lane < lane_count; ++lane) body(lane);
}

inline bool overlap(const Aabb& a, const Aabb& b) {
  return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

/// A BVH for millions of rays, which never changes. A node's four boxes are tested at once, after
/// Wald, Benthin and Boulos, "Getting Rid of Packets", 2008.
class WideBvh {
 public:
  /// Indices of boxes. The last is repeated to fill it.
  using Leaf = std::array<std::uint32_t, lane_count>;

  WideBvh() = default;
  /// Empty boxes are left out. A leaf holds up to `leaf_size`.
  WideBvh(std::span<const Aabb> boxes, std::size_t leaf_size);

  const Aabb& bounds() const { return bounds_; }
  std::span<const Leaf> leaves() const { return leaves_; }

  /// Calls `visit(leaf)`, roughly near to far, for those that the ray crosses within `length`,
  /// which `visit` may lower. It stops, and returns true, when `visit` does.
  template <class Visit>
  bool trace(Vec3 origin, Vec3 direction, const float& length, const Visit& visit) const;
  /// Whether `test(leaf)` holds for any that overlaps the box.
  template <class Test>
  bool any_within(const Aabb& box, const Test& test, std::uint32_t node = 0) const;

 private:
  static constexpr std::uint32_t leaf_bit = 1U << 31;
  /// Below this the tree is split at medians, so it is never twice as deep.
  static constexpr int deepest_sah_node = 24;

  struct TreeNode {
    std::array<Lanes, 6> planes;  // The least and the greatest x, then y and z.
    std::array<std::uint32_t, lane_count> children;

    Aabb box(int i) const {
      return {{planes[0][i], planes[2][i], planes[4][i]},
              {planes[1][i], planes[3][i], planes[5][i]}};
    }
  };
  struct Item {
    Aabb box;
    std::uint32_t index;
  };

  std::uint32_t build(std::span<Item> items, std::size_t leaf_size, int depth);
  static std::size_t split(std::span<Item> items, bool at_median);

  std::vector<TreeNode> nodes_;
  std::vector<Leaf> leaves_;
  Aabb bounds_;
};

template <class Visit>
bool WideBvh::trace(Vec3 origin, Vec3 direction, const float& length, const Visit& visit) const {
  if (nodes_.empty()) return false;
  const auto invert = [](float x) { return std::abs(x) > 1e-20F ? 1 / x : 1e20F; };
  const Vec3 inverse(invert(direction.x), invert(direction.y), invert(direction.z));
  const glm::ivec3 first = glm::ivec3(0, 2, 4) + glm::ivec3(glm::lessThan(inverse, Vec3(0)));

  struct Pending {
    std::uint32_t child;
    float entry;
  };
  std::array<Pending, std::size_t{2} * deepest_sah_node * lane_count> stack;
  stack[0] = {0, 0};
  for (int count = 1; count > 0;) {
    const Pending next = stack[--count];
    if (next.entry > length) continue;
    if ((next.child & leaf_bit) != 0) {
      if (visit(next.child & ~leaf_bit)) return true;
      continue;
    }
    const TreeNode& node = nodes_[next.child];
    const float farthest = length;
    Lanes entries;
    for_lanes([&](int i) {
      const auto at = [&](int plane, int axis) {
        return (node.planes[plane][i] - origin[axis]) * inverse[axis];
      };
      const auto larger = [](float a, float b) { return a > b ? a : b; };
      const auto smaller = [](float a, float b) { return a < b ? a : b; };
      const float entry = larger(larger(at(first.x, 0), at(first.y, 1)), larger(at(first.z, 2), 0));
      const float exit = smaller(smaller(at(first.x ^ 1, 0), at(first.y ^ 1, 1)),
                                 smaller(at(first.z ^ 1, 2), farthest));
      entries[i] = entry <= exit * 1.00001F ? entry : -1;  // With room for rounding.
    });
    const int bottom = count;
    for (int i = 0; i < lane_count; ++i) {
      if (entries[i] < 0) continue;
      int place = count++;
      for (; place > bottom && stack[place - 1].entry < entries[i]; --place)
        stack[place] = stack[place - 1];
      stack[place] = {node.children[i], entries[i]};
    }
  }
  return false;
}

template <class Test>
bool WideBvh::any_within(const Aabb& box, const Test& test, std::uint32_t node) const {
  if ((node & leaf_bit) != 0) return test(node & ~leaf_bit);
  for (int i = 0; i < lane_count && !nodes_.empty(); ++i) {
    if (overlap(nodes_[node].box(i), box) && any_within(box, test, nodes_[node].children[i]))
      return true;
  }
  return false;
}

}  // namespace gnomon::detail
