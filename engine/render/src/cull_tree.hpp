#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "drawable.hpp"

namespace gnomon::detail {

/// Boxes round ever larger groups of neighbouring drawables, so that culling skips most of a large
/// scene. A move only refits the boxes above it, which stays cheap when everything moves. The
/// groups are chosen anew once they have drifted apart.
class CullTree {
 public:
  /// The count never falls. New drawables have empty boxes.
  void grow_to(std::size_t count);
  /// Says that a drawable's box changed.
  void touch(std::uint32_t item) {
    mark_stale(0, slot_of_[item] / fan_out);
    ++touches_since_sort_;
  }
  void refit(std::span<const Drawable> items);

  const Box& bounds() const { return levels_.back().boxes.front(); }

  /// Calls `visit(item)` for those in a group whose box passes `test`. It goes by rising index, so
  /// that the order of drawing does not depend on how the groups came about.
  template <class Test, class Visit>
  void for_each_candidate(const Test& test, Visit visit) const {
    mark_candidates(levels_.size() - 1, 0, test);
    for (std::uint32_t word = 0; word < candidates_.size(); ++word) {
      if (candidates_[word] == 0) continue;
      for (std::uint64_t bits = std::exchange(candidates_[word], 0); bits != 0; bits &= bits - 1) {
        visit(64 * word + std::countr_zero(bits));
      }
    }
  }

 private:
  static constexpr std::uint32_t fan_out = 16;

  struct Level {
    std::vector<Box> boxes;
    std::vector<bool> is_stale;
    std::vector<std::uint32_t> stale;
  };
  struct Point {
    Vec3 center;
    std::uint32_t item;
  };

  /// The slots, or the groups of the level below, that a group holds.
  std::pair<std::uint32_t, std::uint32_t> members_of(std::size_t level, std::uint32_t group) const {
    const std::size_t below = level == 0 ? item_in_.size() : levels_[level - 1].boxes.size();
    return {group * fan_out, std::min<std::size_t>((group + 1) * fan_out, below)};
  }

  template <class Test>
  void mark_candidates(std::size_t level, std::uint32_t group, const Test& test) const {
    const Box& box = levels_[level].boxes[group];
    if (box.empty() || !test(box)) return;
    for (auto [member, end] = members_of(level, group); member < end; ++member) {
      if (level > 0) {
        mark_candidates(level - 1, member, test);
      } else {
        candidates_[item_in_[member] / 64] |= std::uint64_t{1} << item_in_[member] % 64;
      }
    }
  }

  void mark_stale(std::size_t level, std::uint32_t group) {
    if (levels_[level].is_stale[group]) return;
    levels_[level].is_stale[group] = true;
    levels_[level].stale.push_back(group);
  }
  void refit_stale(std::span<const Drawable> items);
  void sort(std::span<const Drawable> items);
  static void split(std::span<Point> points);

  std::vector<std::uint32_t> item_in_;             // By slot.
  std::vector<std::uint32_t> slot_of_;             // By item.
  std::vector<Level> levels_{{{Box()}, {false}}};  // From groups of slots up to the one root.

  double spread_ = 0;  // The summed sizes of the lowest groups.
  double spread_when_sorted_ = 0;
  std::size_t touches_since_sort_ = 0;
  std::vector<Point> points_;
  mutable std::vector<std::uint64_t> candidates_;  // A bit for each item; zero between calls.
};

}  // namespace gnomon::detail
