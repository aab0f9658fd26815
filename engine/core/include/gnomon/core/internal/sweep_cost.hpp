#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <vector>

namespace gnomon::detail {

/// Clipper sweeps down the edges. Its time goes to those that are level with each other, and much
/// more of it to those that cross, so it can grow with the square of their number. This passes each
/// edge's cost to `spend`, and gives up as soon as that returns false.
template <class Paths, class Spend>
bool can_afford_sweep(std::initializer_list<const Paths*> operands, const Spend& spend) {
  struct EdgeBox {
    std::int64_t left, top, right, bottom;
  };
  std::vector<EdgeBox> boxes;
  for (const Paths* polygons : operands) {
    for (const auto& polygon : *polygons) {
      auto from = polygon.back();
      for (const auto to : polygon) {
        boxes.push_back({std::min(from.X, to.X), std::min(from.Y, to.Y), std::max(from.X, to.X),
                         std::max(from.Y, to.Y)});
        from = to;
      }
    }
  }
  std::ranges::sort(boxes, {}, &EdgeBox::top);
  for (auto box = boxes.begin(); box != boxes.end(); ++box) {
    std::size_t cost = 1;
    for (auto other = box + 1; other != boxes.end() && other->top <= box->bottom; ++other) {
      cost += other->left <= box->right && other->right >= box->left ? 32 : 1;
    }
    if (!spend(cost)) return false;
  }
  return true;
}

}  // namespace gnomon::detail
