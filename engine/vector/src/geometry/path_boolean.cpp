#include "gnomon/vector/internal/path_boolean.hpp"

#include <algorithm>
#include <cmath>

#include <clipper.hpp>

#include "gnomon/core/internal/sweep_cost.hpp"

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
    can_afford_sweep<ClipperLib::Paths>({&combined, &polygons}, [&](std::size_t cost) {
      vertices.spend(cost);  // Throws when it is too much.
      return true;
    });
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
