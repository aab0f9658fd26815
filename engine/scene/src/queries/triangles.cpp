#include "triangles.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace gnomon::detail {
namespace {

/// Twice the signed area between an edge and the Z axis. The ends are put in one order, so that
/// two triangles get exactly opposite values for their shared edge, also with fused multiply-adds.
double area_beside(DVec3 a, DVec3 b) {
  const bool swapped = b.x < a.x || (b.x == a.x && b.y < a.y);
  if (swapped) std::swap(a, b);
  const double area = a.x * b.y - a.y * b.x;
  return swapped ? -area : area;
}

}  // namespace

DVec3 front_of(const Triangle& corners) {
  return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", JCGT 2013.
std::optional<double> crossing_of_z(const Triangle& corners) {
  const auto& [a, b, c] = corners;
  const double u = area_beside(b, c);
  const double v = area_beside(c, a);
  const double w = area_beside(a, b);
  const bool outside = std::min({u, v, w}) < 0 && std::max({u, v, w}) > 0;
  if (outside || u + v + w == 0) return std::nullopt;
  return a.z + (v * (b.z - a.z) + w * (c.z - a.z)) / (u + v + w);
}

/// It is straight below the origin, or else on an edge.
DVec3 nearest_point(const Triangle& corners) {
  const DVec3 front = front_of(corners);
  bool over_face = front != DVec3(0);
  DVec3 nearest = corners[0];
  for (int i = 0; i < 3; ++i) {
    const DVec3 start = corners[i];
    const DVec3 edge = corners[(i + 1) % 3] - start;
    const double along = edge == DVec3(0) ? 0 : -glm::dot(start, edge) / glm::dot(edge, edge);
    const DVec3 on_edge = start + edge * std::clamp(along, 0.0, 1.0);
    if (glm::dot(on_edge, on_edge) < glm::dot(nearest, nearest)) nearest = on_edge;
    over_face = over_face && glm::dot(glm::cross(start, edge), front) >= 0;
  }
  return over_face ? front * (glm::dot(corners[0], front) / glm::dot(front, front)) : nearest;
}

/// The segment's point is an end, is where it crosses the triangle's plane, or is nearest to an
/// edge.
NearestPair nearest_pair(const Triangle& corners, DVec3 half) {
  const auto from = [&](double along) {
    const DVec3 point = half * along;
    const DVec3 to = nearest_point({corners[0] - point, corners[1] - point, corners[2] - point});
    return NearestPair{point + to, -to};
  };
  NearestPair nearest = from(-1);
  if (half == DVec3(0)) return nearest;
  const auto consider = [&](double along) {
    if (!(std::abs(along) <= 1)) return;  // Also if it is parallel, and so has no such point.
    const NearestPair pair = from(along);
    if (glm::dot(pair.gap, pair.gap) < glm::dot(nearest.gap, nearest.gap)) nearest = pair;
  };
  consider(1);
  const DVec3 front = front_of(corners);
  consider(glm::dot(corners[0], front) / glm::dot(half, front));
  for (int i = 0; i < 3; ++i) {
    const DVec3 edge = corners[(i + 1) % 3] - corners[i];
    const DVec3 side = glm::cross(edge, glm::cross(half, edge));
    consider(glm::dot(corners[i], side) / glm::dot(half, side));
    consider(glm::dot(corners[i], half) / glm::dot(half, half));
  }
  return nearest;
}

/// Akenine-Möller, "Fast 3D Triangle-Box Overlap Testing", 2001: thirteen axes could separate them.
bool touches_box(const Triangle& corners, DVec3 half_size) {
  const auto separates = [&](DVec3 axis) {
    const auto [least, most] = std::minmax(
        {glm::dot(corners[0], axis), glm::dot(corners[1], axis), glm::dot(corners[2], axis)});
    const double reach = glm::dot(glm::abs(axis), half_size);
    return least > reach || most < -reach;
  };
  for (const DVec3 side : {DVec3(1, 0, 0), DVec3(0, 1, 0), DVec3(0, 0, 1)}) {
    if (separates(side)) return false;
    for (int i = 0; i < 3; ++i) {
      if (separates(glm::cross(side, corners[(i + 1) % 3] - corners[i]))) return false;
    }
  }
  return !separates(front_of(corners));
}

}  // namespace gnomon::detail
