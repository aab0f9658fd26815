// Ear clipping, with holes joined to the outline as in Eberly, "Triangulation by Ear Clipping",
// 2002.

#include "gnomon/core/internal/triangulate.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace gnomon::detail {
namespace {

using Point = glm::dvec2;

/// Positive if a, b and c turn left.
double turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool in_triangle(Point p, Point a, Point b, Point c) {
  return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
}

bool is_convex(std::span<const DVec3> ring, DVec3 normal) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const DVec3 before = ring[i == 0 ? ring.size() - 1 : i - 1];
    const DVec3 after = ring[i + 1 == ring.size() ? 0 : i + 1];
    if (!(glm::dot(glm::cross(ring[i] - before, after - ring[i]), normal) > 0)) return false;
  }
  return true;
}

class EarClipper {
 public:
  EarClipper(std::span<const DVec3> points, std::span<const std::uint32_t> ring_ends, DVec3 normal)
      : steps_left_(steps_per_corner * static_cast<std::int64_t>(points.size())) {
    const DVec3 size = glm::abs(normal);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const double side = normal[axis] < 0 ? -1 : 1;
    for (const DVec3& point : points) {
      const DVec3 local = point - points[0];
      nodes_.push_back({{local[(axis + 1) % 3], local[(axis + 2) % 3] * side},
                        static_cast<std::uint32_t>(nodes_.size())});
    }
    link(0, ring_ends[0], false);
    std::vector<std::uint32_t> holes;  // The rightmost corner of each.
    for (std::size_t i = 1; i < ring_ends.size(); ++i) {
      const std::uint32_t first = ring_ends[i - 1];
      const std::uint32_t count = ring_ends[i] - first;
      if (count < 3) continue;
      link(first, count, glm::dot(area_vector(points.subspan(first, count)), normal) > 0);
      holes.push_back(std::ranges::max_element(std::span(nodes_).subspan(first, count), {},
                                               [](const Link& node) { return node.at.x; })
                          ->corner);
    }
    std::ranges::sort(holes, std::greater(), [&](std::uint32_t i) { return nodes_[i].at.x; });
    for (const std::uint32_t hole : holes) bridge(hole);
  }

  bool run(std::vector<std::uint32_t>& corners) {
    std::size_t left = index_reflex_corners();
    std::uint32_t at = 0;
    for (std::size_t misses = 0; left > 2;) {
      const Link node = nodes_[at];
      // After a round without an ear, the polygon has no area or crosses itself.
      const bool forced =
          steps_left_-- < 0 || misses > 2 * left || (misses > left && turn_at(at) >= 0);
      if (!forced && !is_ear(at)) {
        at = node.next;
        ++misses;
        continue;
      }
      corners.insert(corners.end(),
                     {nodes_[node.previous].corner, node.corner, nodes_[node.next].corner});
      join(node.previous, node.next);
      nodes_[at].clipped = true;
      at = nodes_[node.next].next;  // Skipping one keeps the triangles small.
      misses = 0;
      --left;
    }
    return steps_left_ >= 0;
  }

 private:
  static constexpr std::int64_t steps_per_corner = 4096;

  struct Link {
    Point at;
    std::uint32_t corner = 0;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    bool clipped = false;
  };

  void join(std::uint32_t from, std::uint32_t to) {
    nodes_[from].next = to;
    nodes_[to].previous = from;
  }

  void link(std::uint32_t first, std::uint32_t count, bool reversed) {
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t next = first + (i + 1) % count;
      reversed ? join(next, first + i) : join(first + i, next);
    }
  }

  double turn_at(std::uint32_t i) const {
    return turn(nodes_[nodes_[i].previous].at, nodes_[i].at, nodes_[nodes_[i].next].at);
  }

  /// Whether `point` is on the polygon's side of the corner.
  bool opens_towards(std::uint32_t i, Point point) const {
    const bool after = turn(nodes_[nodes_[i].previous].at, nodes_[i].at, point) >= 0;
    const bool before = turn(nodes_[i].at, nodes_[nodes_[i].next].at, point) >= 0;
    return turn_at(i) > 0 ? after && before : after || before;
  }

  template <class Visit>
  void walk_outline(const Visit& visit) {
    std::uint32_t i = 0;
    do {
      visit(i);
      i = nodes_[i].next;
    } while (i != 0 && --steps_left_ >= 0);
  }

  /// Joins a hole to a corner of the outline that it sees, by an edge there and one back.
  void bridge(std::uint32_t hole) {
    const Point from = nodes_[hole].at;
    Point hit(HUGE_VAL, from.y);
    std::uint32_t target = 0;
    walk_outline([&](std::uint32_t i) {
      const Point a = nodes_[i].at;
      const Point b = nodes_[nodes_[i].next].at;
      if (a.y > from.y || b.y < from.y || a.y == b.y) return;
      const double x = a.x + (from.y - a.y) * (b.x - a.x) / (b.y - a.y);
      if (x < from.x || x >= hit.x) return;
      hit.x = x;
      target = a.y == from.y || (a.x > b.x && b.y != from.y) ? i : nodes_[i].next;
    });
    if (hit.x == HUGE_VAL || steps_left_ < 0) return;  // It lies outside.

    const Point end = nodes_[target].at;
    std::pair flattest(HUGE_VAL, HUGE_VAL);
    walk_outline([&](std::uint32_t i) {
      const Point at = nodes_[i].at;
      const bool between =
          end.y > from.y ? in_triangle(at, from, hit, end) : in_triangle(at, from, end, hit);
      if (!between || at.x <= from.x || at.x > std::max(end.x, hit.x)) return;
      const std::pair slope(std::abs(at.y - from.y) / (at.x - from.x), at.x);
      if (slope >= flattest || !opens_towards(i, from)) return;
      flattest = slope;
      target = i;
    });
    const auto copy = static_cast<std::uint32_t>(nodes_.size());
    const Link outer = nodes_[target];
    const Link inner = nodes_[hole];
    nodes_.insert(nodes_.end(), {inner, outer});
    join(target, hole);
    join(inner.previous, copy);
    join(copy, copy + 1);
    join(copy + 1, outer.next);
  }

  glm::ivec2 cell_of(Point point) const {
    return glm::clamp((point - low_) / span_ * static_cast<double>(side_), 0.0, side_ - 1.0);
  }

  /// Only a reflex corner can lie in a would-be ear. Returns the number of all corners.
  std::size_t index_reflex_corners() {
    Point high(0);
    for (const Link& node : nodes_) {
      low_ = glm::min(low_, node.at);
      high = glm::max(high, node.at);
    }
    span_ = glm::max(high - low_, 1e-300);
    side_ = 1 + static_cast<int>(std::sqrt(static_cast<double>(nodes_.size())) / 4);
    cells_.resize(static_cast<std::size_t>(side_) * side_);
    std::size_t count = 0;
    for (std::uint32_t i = 0; count == 0 || i != 0; i = nodes_[i].next, ++count) {
      const glm::ivec2 cell = cell_of(nodes_[i].at);
      if (turn_at(i) <= 0) cells_[cell.y * side_ + cell.x].push_back(i);
    }
    return count;
  }

  bool is_ear(std::uint32_t tip) {
    if (turn_at(tip) <= 0) return false;
    const Point a = nodes_[nodes_[tip].previous].at;
    const Point b = nodes_[tip].at;
    const Point c = nodes_[nodes_[tip].next].at;
    const glm::ivec2 first = cell_of(glm::min(a, glm::min(b, c)));
    const glm::ivec2 last = cell_of(glm::max(a, glm::max(b, c)));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        std::vector<std::uint32_t>& cell = cells_[y * side_ + x];
        steps_left_ -= 1 + static_cast<std::int64_t>(cell.size());
        std::erase_if(cell, [&](std::uint32_t i) { return nodes_[i].clipped || turn_at(i) > 0; });
        for (const std::uint32_t i : cell) {
          const Point p = nodes_[i].at;
          if (p != a && p != b && p != c && in_triangle(p, a, b, c)) return false;
        }
      }
    }
    return true;
  }

  std::vector<Link> nodes_;
  std::int64_t steps_left_;
  Point low_{0};
  Point span_{1};
  int side_ = 1;
  std::vector<std::vector<std::uint32_t>> cells_;
};

}  // namespace

DVec3 area_vector(std::span<const DVec3> ring) {
  DVec3 sum(0);
  for (std::size_t i = 2; i < ring.size(); ++i) {
    sum += glm::cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  }
  return sum;
}

bool triangulate(std::span<const DVec3> points, std::span<const std::uint32_t> ring_ends,
                 std::vector<std::uint32_t>& corners) {
  const std::span<const DVec3> outline = points.first(ring_ends[0]);
  if (outline.size() < 3) return true;
  const DVec3 normal = area_vector(outline);
  if (normal != DVec3(0) && (ring_ends.size() > 1 || !is_convex(outline, normal))) {
    return EarClipper(points, ring_ends, normal).run(corners);
  }
  for (std::uint32_t i = 2; i < outline.size(); ++i) corners.insert(corners.end(), {0, i - 1, i});
  return true;
}

}  // namespace gnomon::detail
