#include "gnomon/scene/internal/static_bvh.hpp"

#include <algorithm>

#include "gnomon/scene/internal/mesh_corners.hpp"

namespace gnomon::detail {
namespace {

std::vector<Aabb> triangle_boxes(const MeshData& mesh) {
  std::vector<Aabb> boxes(triangle_count(mesh));
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (const Vec3 corner : triangle_of(mesh, i)) boxes[i].include(corner);
  }
  return boxes;
}

}  // namespace

StaticBvh::StaticBvh(const MeshData& mesh) : StaticBvh(triangle_boxes(mesh)) {}

StaticBvh::StaticBvh(std::span<const Aabb> boxes) {
  std::vector<Item> items;
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    if (!boxes[i].empty()) items.push_back({boxes[i].center(), i});
  }
  if (items.empty()) return;
  nodes_.reserve(2 * items.size());
  build(boxes, items);
}

/// Splits at the median of the longest side, which bounds the depth whatever the boxes are.
std::uint32_t StaticBvh::build(std::span<const Aabb> boxes, std::span<Item> items) {
  const auto node = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back({boxes[items[0].index], {no_index, items[0].index}});
  if (items.size() == 1) return node;

  Aabb centers;
  for (const Item& item : items) centers.include(item.center);
  const Vec3 half = centers.half_size();
  const int axis = half.x >= std::max(half.y, half.z) ? 0 : half.y >= half.z ? 1 : 2;
  const std::size_t middle = items.size() / 2;
  std::nth_element(
      items.begin(), items.begin() + middle, items.end(),
      [axis](const Item& a, const Item& b) { return a.center[axis] < b.center[axis]; });

  const std::uint32_t low = build(boxes, items.first(middle));
  const std::uint32_t high = build(boxes, items.subspan(middle));
  nodes_[node] = {nodes_[low].box, {low, high}};
  nodes_[node].box.include(nodes_[high].box);
  return node;
}

}  // namespace gnomon::detail
