#include "polygons/patches.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <clipper.hpp>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gnomon/core/internal/sweep_cost.hpp"
#include "gnomon/core/internal/triangulate.hpp"
#include "gnomon/core/log.hpp"

namespace gnomon::detail {
namespace {

/// Clipper works on whole numbers, and is fastest below 2³⁰.
class RingGrid {
 public:
  explicit RingGrid(const std::vector<Ring>& rings) {
    glm::dvec2 high(-HUGE_VAL);
    for (const Ring& ring : rings) {
      for (const glm::dvec2 corner : ring) {
        low_ = glm::min(low_, corner);
        high = glm::max(high, corner);
      }
    }
    const double side = std::max({high.x - low_.x, high.y - low_.y, 1e-30});
    step_ = std::exp2(std::ceil(std::log2(side)) - 29);
  }

  ClipperLib::Path path_of(const Ring& ring) const {
    ClipperLib::Path path;
    for (const glm::dvec2 corner : ring) {
      const glm::dvec2 steps = (corner - low_) / step_;
      path.emplace_back(std::llround(steps.x), std::llround(steps.y));
    }
    if (path.size() > 1 && path.back() == path.front()) path.pop_back();
    return path;
  }

  Contour contour_of(const ClipperLib::Path& path, bool is_hole, DVec3 origin) const {
    Contour contour;
    for (const ClipperLib::IntPoint point : path) {
      const glm::dvec2 corner = low_ + glm::dvec2(point.X, point.Y) * step_;
      contour.emplace_back(corner.x - origin.x, 0, corner.y - origin.z);
    }
    // From above, Z points down the page.
    if (ClipperLib::Orientation(path) != is_hole) std::ranges::reverse(contour);
    return contour;
  }

 private:
  glm::dvec2 low_{HUGE_VAL};
  double step_ = 1;
};

/// Each is an outline and then its holes.
using NestedPaths = std::vector<ClipperLib::Paths>;

NestedPaths untangled(const ClipperLib::Paths& paths) {
  ClipperLib::Clipper clipper(ClipperLib::ioPreserveCollinear);  // Neighbours share those corners.
  clipper.AddPaths(paths, ClipperLib::ptSubject, true);
  ClipperLib::PolyTree tree;
  clipper.Execute(ClipperLib::ctUnion, tree, ClipperLib::pftEvenOdd);
  NestedPaths parts;
  for (const ClipperLib::PolyNode* node = tree.GetFirst(); node != nullptr;
       node = node->GetNext()) {
    if (node->IsHole()) continue;
    parts.push_back({node->Contour});
    for (const ClipperLib::PolyNode* hole : node->Childs) parts.back().push_back(hole->Contour);
  }
  return parts;
}

/// For rings that would take too long to untangle. It is right if they do not cross. Once the
/// allowance is spent, a ring in the largest one's box is taken for its hole.
NestedPaths nested_whole(const ClipperLib::Paths& paths, std::size_t allowance) {
  struct Measured {
    const ClipperLib::Path* path;
    double area;
    ClipperLib::IntRect box;
    std::optional<std::size_t> part;  // Of an outline.
  };
  std::vector<Measured> rings;
  for (const ClipperLib::Path& path : paths) {
    const auto [left, right] = std::ranges::minmax(path, {}, &ClipperLib::IntPoint::X);
    const auto [top, bottom] = std::ranges::minmax(path, {}, &ClipperLib::IntPoint::Y);
    rings.push_back({&path, std::abs(ClipperLib::Area(path)), {left.X, top.Y, right.X, bottom.Y}});
  }
  std::ranges::stable_sort(rings, std::greater(), &Measured::area);

  std::size_t spent = 0;
  const auto holds = [&](const Measured& outer, const Measured& inner) {
    ++spent;
    if (inner.box.left < outer.box.left || inner.box.right > outer.box.right ||
        inner.box.top < outer.box.top || inner.box.bottom > outer.box.bottom)
      return false;
    spent += outer.path->size();
    return spent > allowance || ClipperLib::PointInPolygon(inner.path->front(), *outer.path) != 0;
  };
  NestedPaths parts;
  for (std::size_t i = 0; i < rings.size(); ++i) {
    std::size_t around = spent > allowance ? 1 : i;  // One past the smallest ring that holds it.
    while (around > 0 && !holds(rings[around - 1], rings[i])) --around;
    if (const auto part = around > 0 ? rings[around - 1].part : std::nullopt) {
      parts[*part].push_back(*rings[i].path);
    } else {
      rings[i].part = parts.size();
      parts.push_back({*rings[i].path});
    }
  }
  if (spent > allowance) warn("a polygon has too many rings to be filled exactly");
  return parts;
}

}  // namespace

std::vector<Contour> PolygonPatch::moved(float share) const {
  std::vector<Contour> result = contours;
  for (std::size_t i = 0; i < result.size(); ++i) {
    for (std::size_t j = 0; j < result[i].size(); ++j)
      result[i][j] = glm::mix(contours[i][j], far_contours[i][j], share);
  }
  return result;
}

std::vector<std::uint32_t> triangles_of(const std::vector<Contour>& contours) {
  std::vector<DVec3> corners;
  std::vector<std::uint32_t> ends;
  for (const Contour& contour : contours) {
    corners.insert(corners.end(), contour.begin(), contour.end());
    ends.push_back(corners.size());
  }
  std::vector<std::uint32_t> triangles;
  if (!triangulate(corners, ends, triangles)) warn("a polygon is too tangled to be filled exactly");
  return triangles;
}

PolygonPatches patches_of(const std::vector<Ring>& rings, DVec3 origin) {
  const RingGrid grid(rings);
  ClipperLib::Paths paths;
  std::size_t allowance = 1'000'000;
  for (const Ring& ring : rings) {
    ClipperLib::Path path = grid.path_of(ring);
    allowance += 1000 * path.size();
    if (path.size() >= 3) paths.push_back(std::move(path));
  }
  std::size_t spent = 0;
  const bool affordable = can_afford_sweep<ClipperLib::Paths>(
      {&paths}, [&](std::size_t cost) { return (spent += cost) <= allowance; });
  NestedPaths parts = affordable ? untangled(paths) : nested_whole(paths, allowance);
  std::ranges::stable_sort(parts, std::greater(), [](const ClipperLib::Paths& part) {
    return std::abs(ClipperLib::Area(part.front()));
  });

  PolygonPatches patches;
  for (const ClipperLib::Paths& part : parts) {
    PolygonPatch& patch = patches.emplace_back();
    for (const ClipperLib::Path& path : part)
      patch.contours.push_back(grid.contour_of(path, !patch.contours.empty(), origin));
    patch.fills.push_back({triangles_of(patch.contours)});
  }
  return patches;
}

Vec3 centroid_of(const Contour& contour) {
  const DVec3 first = contour.front();
  DVec3 moment(0);
  double area = 0;
  for (std::size_t i = 2; i < contour.size(); ++i) {
    const DVec3 a = DVec3(contour[i - 1]) - first;
    const DVec3 b = DVec3(contour[i]) - first;
    const double weight = glm::cross(a, b).y;
    moment += weight * (a + b) / 3.0;
    area += weight;
  }
  return area == 0 ? first : first + moment / area;
}

}  // namespace gnomon::detail
