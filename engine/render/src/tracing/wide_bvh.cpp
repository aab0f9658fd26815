#include "tracing/wide_bvh.hpp"

#include <algorithm>

namespace gnomon::detail {
namespace {

double half_area(const Aabb& box) {
  const DVec3 side = box.empty() ? Vec3(0) : box.half_size();
  return side.x * side.y + side.y * side.z + side.z * side.x;
}

}  // namespace

WideBvh::WideBvh(std::span<const Aabb> boxes, std::size_t leaf_size) {
  std::vector<Item> items;
  items.reserve(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    if (boxes[i].empty()) continue;
    items.push_back({boxes[i], i});
    bounds_.include(boxes[i]);
  }
  if (!items.empty()) build(items, leaf_size, 0);
  nodes_.shrink_to_fit();
  leaves_.shrink_to_fit();
}

// By the surface area heuristic, over bins along each axis. Wald, "On Fast Construction of
// SAH-based Bounding Volume Hierarchies", 2007.
std::size_t WideBvh::split(std::span<Item> items, bool at_median) {
  constexpr int bucket_count = 8;
  Aabb centers;
  for (const Item& item : items) centers.include(item.box.center());
  const Vec3 scale = (bucket_count - 0.01F) / glm::max(centers.max - centers.min, 1e-30F);
  const auto bins_of = [&](const Item& item) {
    return glm::ivec3((item.box.center() - centers.min) * scale);
  };
  struct Bin {
    Aabb box;
    std::size_t count = 0;

    void add(const Bin& other) {
      box.include(other.box);
      count += other.count;
    }
    double cost() const { return half_area(box) * static_cast<double>(count); }
  };
  std::array<std::array<Bin, bucket_count>, 3> bins{};
  for (const Item& item : items) {
    const glm::ivec3 bin = bins_of(item);
    for (int axis = 0; axis < 3; ++axis) bins[axis][bin[axis]].add({item.box, 1});
  }

  double least = std::numeric_limits<double>::infinity();
  int best_axis = 0;
  int best_bin = 0;  // The first of the upper part.
  for (int axis = 0; axis < 3; ++axis) {
    std::array<Bin, bucket_count> above = bins[axis];
    for (int i = bucket_count - 2; i > 0; --i) above[i].add(above[i + 1]);
    Bin below;
    for (int i = 1; i < bucket_count; ++i) {
      below.add(bins[axis][i - 1]);
      const double cost = below.cost() + above[i].cost();
      if (below.count == 0 || above[i].count == 0 || cost >= least) continue;
      least = cost;
      best_axis = axis;
      best_bin = i;
    }
  }
  if (at_median || best_bin == 0) {
    std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                             [&](const Item& item) { return item.box.center()[best_axis]; });
    return items.size() / 2;
  }
  const auto is_below = [&](const Item& item) { return bins_of(item)[best_axis] < best_bin; };
  return std::partition(items.begin(), items.end(), is_below) - items.begin();
}

std::uint32_t WideBvh::build(std::span<Item> items, std::size_t leaf_size, int depth) {
  if (items.size() <= leaf_size && depth > 0) {
    Leaf& leaf = leaves_.emplace_back();
    for (std::size_t i = 0; i < leaf.size(); ++i)
      leaf[i] = items[std::min(i, items.size() - 1)].index;
    return (leaves_.size() - 1) | leaf_bit;
  }
  std::array<std::span<Item>, lane_count> parts{items};
  for (int count = 1; count < lane_count; ++count) {
    std::span<Item>& largest = *std::ranges::max_element(parts, {}, &std::span<Item>::size);
    if (largest.size() <= leaf_size) break;
    const std::size_t middle = split(largest, depth >= deepest_sah_node);
    parts[count] = largest.subspan(middle);
    largest = largest.first(middle);
  }

  const std::size_t index = nodes_.size();
  nodes_.emplace_back();
  for (int i = 0; i < lane_count; ++i) {
    Aabb box;
    for (const Item& item : parts[i]) box.include(item.box);
    for (int plane = 0; plane < 6; ++plane)
      nodes_[index].planes[plane][i] = (plane % 2 == 0 ? box.min : box.max)[plane / 2];
    const std::uint32_t child = parts[i].empty() ? 0 : build(parts[i], leaf_size, depth + 1);
    nodes_[index].children[i] = child;
  }
  return index;
}

}  // namespace gnomon::detail
