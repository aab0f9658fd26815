#include "cull_tree.hpp"

#include <algorithm>

namespace gnomon::detail {
namespace {

double girth_of(const Box& box) {
  return box.empty() ? 0 : glm::dot(DVec3(box.half_size()), DVec3(1));
}

}  // namespace

void CullTree::grow_to(std::size_t count) {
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

void CullTree::refit(std::span<const Drawable> items) {
  refit_stale(items);
  // Waiting for many touches spreads the cost of sorting over them.
  if (spread_ <= 2 * spread_when_sorted_ || touches_since_sort_ < item_in_.size() / 8) return;
  sort(items);
  for (std::uint32_t group = 0; group < levels_.front().boxes.size(); ++group) mark_stale(0, group);
  refit_stale(items);
  spread_ = 0;  // Summed afresh, so that rounding does not pile up.
  for (const Box& box : levels_.front().boxes) spread_ += girth_of(box);
  spread_when_sorted_ = spread_;
  touches_since_sort_ = 0;
}

void CullTree::refit_stale(std::span<const Drawable> items) {
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    Level& groups = levels_[level];
    for (const std::uint32_t group : groups.stale) {
      Box box;
      for (auto [member, end] = members_of(level, group); member < end; ++member) {
        box.include(level == 0 ? items[item_in_[member]].box : levels_[level - 1].boxes[member]);
      }
      if (level == 0) spread_ += girth_of(box) - girth_of(groups.boxes[group]);
      groups.boxes[group] = box;
      groups.is_stale[group] = false;
      if (level + 1 < levels_.size()) mark_stale(level + 1, group / fan_out);
    }
    groups.stale.clear();
  }
}

void CullTree::sort(std::span<const Drawable> items) {
  points_.clear();
  points_.reserve(item_in_.size());
  auto last_free = item_in_.end();
  for (std::uint32_t item = 0; item < item_in_.size(); ++item) {
    if (items[item].box.empty()) {
      *--last_free = item;
    } else {
      points_.push_back({items[item].box.center(), item});
    }
  }
  split(points_);
  std::ranges::transform(points_, item_in_.begin(), &Point::item);
  for (std::uint32_t slot = 0; slot < item_in_.size(); ++slot) slot_of_[item_in_[slot]] = slot;

  constexpr std::size_t worth_keeping = 1 << 16;
  if (points_.capacity() > worth_keeping) points_ = std::vector<Point>();
}

// Across the longest side, at a power of two, so that no group of any level straddles a cut.
void CullTree::split(std::span<Point> points) {
  if (points.size() <= fan_out) return;
  Box box;
  for (const Point& point : points) box.include(point.center);
  const Vec3 sides = box.half_size();
  const int axis = sides.y > std::max(sides.x, sides.z) ? 1 : sides.z > sides.x ? 2 : 0;
  const std::size_t cut = std::bit_floor(points.size() - 1);
  std::ranges::nth_element(points, points.begin() + cut, {},
                           [axis](const Point& point) { return point.center[axis]; });
  split(points.first(cut));
  split(points.subspan(cut));
}

}  // namespace gnomon::detail
