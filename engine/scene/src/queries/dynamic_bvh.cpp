#include "dynamic_bvh.hpp"

#include <algorithm>
#include <utility>

namespace gnomon::detail {
namespace {

Bounds around(const Bounds& a, const Bounds& b) {
  return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

double half_perimeter(const Bounds& box) {
  const DVec3 size = box.size();
  return size.x + size.y + size.z;
}

}  // namespace

void DynamicBvh::set(std::uint32_t item, const Bounds& box) {
  if (item >= leaf_of_item_.size()) leaf_of_item_.resize(item + 1, no_index);
  std::uint32_t& leaf = leaf_of_item_[item];
  double margin = 0;
  if (leaf != no_index) {
    const Bounds& held = nodes_[leaf].box;
    const bool fits = !box.empty() && half_perimeter(around(held, box)) <= half_perimeter(held);
    if (fits && half_perimeter(held) <= 2 * half_perimeter(box)) return;
    remove(std::exchange(leaf, no_index));
    margin = half_perimeter(box) / 16;  // A fat box, so that small moves need no reinsertion.
  }
  if (box.empty()) return;
  leaf = allocate({{box.min - margin, box.max + margin}, {no_index, item}});
  insert(leaf);
}

std::uint32_t DynamicBvh::allocate(const TreeNode& node) {
  if (vacant_.empty()) {
    nodes_.push_back(node);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t index = vacant_.back();
  vacant_.pop_back();
  nodes_[index] = node;
  return index;
}

void DynamicBvh::insert(std::uint32_t leaf) {
  if (root_ == no_index) return replace(no_index, no_index, leaf);
  const std::uint32_t sibling = best_sibling(nodes_[leaf].box);
  const std::uint32_t pair = allocate({.children = {sibling, leaf}});
  replace(nodes_[sibling].parent, sibling, pair);
  nodes_[sibling].parent = nodes_[leaf].parent = pair;
  refit_ancestors(pair);
}

void DynamicBvh::remove(std::uint32_t leaf) {
  vacant_.push_back(leaf);
  const std::uint32_t pair = nodes_[leaf].parent;
  if (pair == no_index) {
    root_ = no_index;
    return;
  }
  vacant_.push_back(pair);
  const auto children = nodes_[pair].children;
  replace(nodes_[pair].parent, pair, children[children[0] == leaf ? 1 : 0]);
  refit_ancestors(nodes_[pair].parent);
}

/// Descends to the side that grows less, and where neither does, to the nearer one.
std::uint32_t DynamicBvh::best_sibling(const Bounds& box) const {
  const auto cost = [&](std::uint32_t node) {
    const Bounds& held = nodes_[node].box;
    const DVec3 apart = glm::abs(held.center() - box.center());
    return half_perimeter(around(held, box)) - half_perimeter(held) +
           (apart.x + apart.y + apart.z) / 16;
  };
  std::uint32_t node = root_;
  while (nodes_[node].height > 0) {
    const auto children = nodes_[node].children;
    node = children[cost(children[1]) < cost(children[0]) ? 1 : 0];
  }
  return node;
}

void DynamicBvh::replace(std::uint32_t parent, std::uint32_t old, std::uint32_t node) {
  nodes_[node].parent = parent;
  if (parent == no_index) {
    root_ = node;
  } else {
    *std::ranges::find(nodes_[parent].children, old) = node;
  }
}

void DynamicBvh::refit_ancestors(std::uint32_t node) {
  for (; node != no_index; node = nodes_[node].parent) {
    balance(node);
    refit(node);
  }
}

/// An AVL rotation, if the children's heights differ by two or more.
void DynamicBvh::balance(std::uint32_t node) {
  const auto by_height = [&](std::uint32_t parent) {
    const auto [a, b] = nodes_[parent].children;
    return nodes_[a].height < nodes_[b].height ? std::pair(a, b) : std::pair(b, a);
  };
  const auto [low, tall] = by_height(node);
  if (nodes_[tall].height - nodes_[low].height < 2) return;
  const std::uint32_t rising = by_height(tall).second;
  replace(node, low, rising);
  replace(tall, rising, low);
  refit(tall);
}

void DynamicBvh::refit(std::uint32_t node) {
  const TreeNode& a = nodes_[nodes_[node].children[0]];
  const TreeNode& b = nodes_[nodes_[node].children[1]];
  nodes_[node].box = around(a.box, b.box);
  nodes_[node].height = 1 + std::max(a.height, b.height);
}

}  // namespace gnomon::detail
