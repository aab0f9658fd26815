#include "gnomon/vector/internal/path_boolean.hpp"

#include <algorithm>
#include <cmath>

#include <clipper.hpp>

#include "flatten.hpp"

namespace gnomon::detail {
namespace {

/// Clipper works on whole numbers.
constexpr float units_per_tolerance = 16;

ClipperLib::Paths to_clipper(const Path& path, float scale, Budget& budget) {
  Polygons polygons{.most_points = budget.limit()};
  flatten(path, Affine::scaling({scale, scale}), units_per_tolerance, polygons);
  budget.spend(polygons.points.size());
  const auto whole = [](float value) -> ClipperLib::cInt {
    return std::llround(std::fmin(std::fmax(value, -1e9F), 1e9F));
  };
  ClipperLib::Paths result;
  std::uint32_t index = 0;
  for (const std::uint32_t end : polygons.ends) {
    ClipperLib::Path& polygon = result.emplace_back();
    for (; index < end; ++index) {
      polygon.emplace_back(whole(polygons.points[index].x), whole(polygons.points[index].y));
    }
  }
  return result;
}

/// Clipper sweeps down the edges. Its time goes to those that are level with each other, and much
/// more of it to those that cross, so it can grow with the square of their number.
void spend_on_sweep(const ClipperLib::Paths& subject, const ClipperLib::Paths& clip,
                    Budget& budget) {
  std::vector<ClipperLib::IntRect> boxes;
  for (const ClipperLib::Paths* polygons : {&subject, &clip}) {
    for (const ClipperLib::Path& polygon : *polygons) {
      ClipperLib::IntPoint from = polygon.back();
      for (const ClipperLib::IntPoint to : polygon) {
        boxes.push_back({std::min(from.X, to.X), std::min(from.Y, to.Y), std::max(from.X, to.X),
                         std::max(from.Y, to.Y)});
        from = to;
      }
    }
  }
  std::ranges::sort(boxes, {}, &ClipperLib::IntRect::top);
  for (auto box = boxes.begin(); box != boxes.end(); ++box) {
    std::size_t cost = 1;
    for (auto other = box + 1; other != boxes.end() && other->top <= box->bottom; ++other) {
      cost += other->left <= box->right && other->right >= box->left ? 32 : 1;
    }
    budget.spend(cost);
  }
}

ClipperLib::ClipType to_clipper(BooleanOperation operation) {
  switch (operation) {
    case BooleanOperation::subtract: return ClipperLib::ctDifference;
    case BooleanOperation::intersect: return ClipperLib::ctIntersection;
    case BooleanOperation::exclude: return ClipperLib::ctXor;
    default: return ClipperLib::ctUnion;
  }
}

}  // namespace

Path combine_paths(std::span<const Path> operands, BooleanOperation operation, float tolerance,
                   Budget& vertices) {
  const float scale = units_per_tolerance / tolerance;
  ClipperLib::Paths combined;
  for (const Path& operand : operands) {
    const ClipperLib::Paths polygons = to_clipper(operand, scale, vertices);
    spend_on_sweep(combined, polygons, vertices);
    ClipperLib::Clipper clipper;
    clipper.AddPaths(combined, ClipperLib::ptSubject, true);
    clipper.AddPaths(polygons, ClipperLib::ptClip, true);
    combined.clear();
    clipper.Execute(&operand == operands.data() ? ClipperLib::ctUnion : to_clipper(operation),
                    combined, ClipperLib::pftNonZero);
  }
  Path result;
  for (const ClipperLib::Path& polygon : combined) {
    for (const ClipperLib::IntPoint& corner : polygon) {
      const Vec2 point = Vec2(corner.X, corner.Y) / scale;
      if (&corner == polygon.data()) {
        result.move_to(point);
      } else {
        result.line_to(point);
      }
    }
    result.close();
  }
  return result;
}

}  // namespace gnomon::detail
