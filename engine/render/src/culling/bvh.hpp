#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <glm/geometric.hpp>

#include "gnomon/scene/internal/aabb.hpp"

#include "parallel_chunks.hpp"

namespace gnomon::detail {

/// A bounding volume hierarchy with sixteen children to a node, over items that have a `box`. A
/// move only refits the boxes above it, which stays cheap when everything moves. The tree is
/// rebuilt once its leaves have drifted apart.
template <class Item>
class Bvh {
 public:
  /// The count never falls. New items have empty boxes.
  void grow_to(std::size_t count);
  /// Says that an item's box changed.
  void touch(std::uint32_t item) { touch_all({&item, 1}); }
  void touch_all(std::span<const std::uint32_t> items) {
    for (const std::uint32_t item : items) mark_stale(0, slot_of_[item] / fan_out);
    touches_since_build_ += items.size();
  }
  void refit(std::span<const Item> items);

  const Aabb& bounds() const { return levels_.back().boxes.front(); }

  /// Calls `visit(item)` for all under a box that `holds`, and for those that pass `accept` in a
  /// leaf whose box passes `test`. It goes by rising index, so that the order of drawing does not
  /// depend on how the tree was built.
  template <class Test, class Holds, class Accept, class Visit>
  void select(const Test& test, const Holds& holds, const Accept& accept,
              const Visit& visit) const {
    select_from(levels_.size() - 1, 0, test, holds, accept);
    for (std::uint32_t word = 0; word < candidates_.size(); ++word) {
      if (candidates_[word] == 0) continue;
      for (std::uint64_t bits = std::exchange(candidates_[word], 0); bits != 0; bits &= bits - 1) {
        visit(64 * word + std::countr_zero(bits));
      }
    }
  }

  /// Calls `visit(item)` for those in a leaf whose box passes `test`, in the tree's own order, so
  /// that `visit` may narrow `test` as it goes.
  template <class Test, class Visit>
  void descend(const Test& test, const Visit& visit) const {
    descend_from(levels_.size() - 1, 0, test, visit);
  }

 private:
  static constexpr std::uint32_t fan_out = 16;

  struct Level {
    std::vector<Aabb> boxes;
    std::vector<std::uint8_t> is_stale;
    std::vector<std::uint32_t> stale;
  };
  struct Centroid {
    Vec3 center;
    std::uint32_t item;
  };

  static double extent_of(const Aabb& box) {
    return box.empty() ? 0 : glm::dot(DVec3(box.half_size()), DVec3(1));
  }

  /// The slots, or the nodes of the level below, that a node holds.
  std::pair<std::uint32_t, std::uint32_t> children_of(std::size_t level, std::uint32_t node) const {
    const std::size_t below = level == 0 ? item_in_.size() : levels_[level - 1].boxes.size();
    return {node * fan_out, std::min<std::size_t>((node + 1) * fan_out, below)};
  }

  template <class Test, class Visit>
  void descend_from(std::size_t level, std::uint32_t node, const Test& test,
                    const Visit& visit) const {
    const Aabb& box = levels_[level].boxes[node];
    if (box.empty() || !test(box)) return;
    for (auto [child, end] = children_of(level, node); child < end; ++child) {
      level > 0 ? descend_from(level - 1, child, test, visit) : visit(item_in_[child]);
    }
  }

  template <class Test, class Holds, class Accept>
  void select_from(std::size_t level, std::uint32_t node, const Test& test, const Holds& holds,
                   const Accept& accept) const {
    const auto take = [&](std::uint32_t item) {
      candidates_[item / 64] |= std::uint64_t{1} << item % 64;
    };
    const Aabb& box = levels_[level].boxes[node];
    if (box.empty() || !test(box)) return;
    if (holds(box)) {
      const std::size_t slots = std::size_t{fan_out} << level * std::countr_zero(fan_out);
      const std::size_t end = std::min((node + 1) * slots, item_in_.size());
      for (std::size_t slot = node * slots; slot < end; ++slot) take(item_in_[slot]);
      return;
    }
    for (auto [child, end] = children_of(level, node); child < end; ++child) {
      if (level > 0) {
        select_from(level - 1, child, test, holds, accept);
      } else if (accept(item_in_[child])) {
        take(item_in_[child]);
      }
    }
  }

  void mark_stale(std::size_t level, std::uint32_t node) {
    if (levels_[level].is_stale[node] != 0) return;
    levels_[level].is_stale[node] = 1;
    levels_[level].stale.push_back(node);
  }

  void refit_stale(std::span<const Item> items);
  void rebuild(std::span<const Item> items);
  static void split(std::span<Centroid> centroids);

  std::vector<std::uint32_t> item_in_;          // By slot.
  std::vector<std::uint32_t> slot_of_;          // By item.
  std::vector<Level> levels_{{{Aabb()}, {0}}};  // From the leaves up to the root.
  double leaf_extents_ = 0;                     // Summed. It rises as the tree gets worse.
  double leaf_extents_when_built_ = 0;
  std::size_t touches_since_build_ = 0;
  std::vector<Centroid> centroids_;
  mutable std::vector<std::uint64_t> candidates_;  // A bit for each item; zero between calls.
};

template <class Item>
void Bvh<Item>::grow_to(std::size_t count) {
  if (count <= item_in_.size()) return;
  for (auto item = static_cast<std::uint32_t>(item_in_.size()); item < count; ++item) {
    item_in_.push_back(item);
    slot_of_.push_back(item);
  }
  candidates_.resize((count + 63) / 64);
  std::size_t level = 0;
  do {
    count = (count + fan_out - 1) / fan_out;
    if (level == levels_.size()) levels_.push_back({{bounds()}});
    levels_[level].boxes.resize(count);
    levels_[level++].is_stale.resize(count);
  } while (count > 1);
}

template <class Item>
void Bvh<Item>::refit(std::span<const Item> items) {
  refit_stale(items);
  // Waiting for many touches spreads the cost of a rebuild over them.
  if (leaf_extents_ <= 2 * leaf_extents_when_built_ || touches_since_build_ < item_in_.size() / 8) {
    return;
  }
  rebuild(items);
  for (std::uint32_t leaf = 0; leaf < levels_.front().boxes.size(); ++leaf) mark_stale(0, leaf);
  refit_stale(items);
  leaf_extents_ = 0;  // Summed afresh, so that rounding does not pile up.
  for (const Aabb& box : levels_.front().boxes) leaf_extents_ += extent_of(box);
  leaf_extents_when_built_ = leaf_extents_;
  touches_since_build_ = 0;
}

template <class Item>
void Bvh<Item>::refit_stale(std::span<const Item> items) {
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    Level& nodes = levels_[level];
    const auto stale_extents = [&] {
      double sum = 0;
      for (const std::uint32_t node : nodes.stale) sum += extent_of(nodes.boxes[node]);
      return sum;
    };
    if (level == 0) leaf_extents_ -= stale_extents();
    for_each_chunk(nodes.stale.size(), 512, [&](std::size_t first, std::size_t last) {
      for (const std::uint32_t node : std::span(nodes.stale).subspan(first, last - first)) {
        Aabb box;
        const auto [begin, end] = children_of(level, node);
        if (level == 0) {
          for (std::uint32_t slot = begin; slot < end; ++slot)
            box.include(items[item_in_[slot]].box);
        } else {
          for (std::uint32_t child = begin; child < end; ++child)
            box.include(levels_[level - 1].boxes[child]);
        }
        nodes.boxes[node] = box;
      }
    });
    if (level == 0) leaf_extents_ += stale_extents();
    for (const std::uint32_t node : nodes.stale) {
      nodes.is_stale[node] = 0;
      if (level + 1 < levels_.size()) mark_stale(level + 1, node / fan_out);
    }
    nodes.stale.clear();
  }
}

template <class Item>
void Bvh<Item>::rebuild(std::span<const Item> items) {
  centroids_.clear();
  centroids_.reserve(item_in_.size());
  auto last_free = item_in_.end();
  for (std::uint32_t item = 0; item < item_in_.size(); ++item) {
    if (items[item].box.empty()) {
      *--last_free = item;
    } else {
      centroids_.push_back({items[item].box.center(), item});
    }
  }
  split(centroids_);
  std::ranges::transform(centroids_, item_in_.begin(), &Centroid::item);
  for (std::uint32_t slot = 0; slot < item_in_.size(); ++slot) slot_of_[item_in_[slot]] = slot;
  constexpr std::size_t worth_keeping = 1 << 16;
  if (centroids_.capacity() > worth_keeping) centroids_ = std::vector<Centroid>();
}

// Across the longest side, at a power of two, so that no node of any level straddles a cut.
template <class Item>
void Bvh<Item>::split(std::span<Centroid> centroids) {
  if (centroids.size() <= fan_out) return;
  Aabb box;
  for (const Centroid& centroid : centroids) box.include(centroid.center);
  const Vec3 sides = box.half_size();
  const int axis = sides.y > std::max(sides.x, sides.z) ? 1 : sides.z > sides.x ? 2 : 0;
  const std::size_t cut = std::bit_floor(centroids.size() - 1);
  std::ranges::nth_element(centroids, centroids.begin() + cut, {},
                           [axis](const Centroid& centroid) { return centroid.center[axis]; });
  split(centroids.first(cut));
  split(centroids.subspan(cut));
}

}  // namespace gnomon::detail
