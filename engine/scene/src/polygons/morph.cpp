#include "gnomon/motion/internal/morph.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "polygons/patches.hpp"

namespace gnomon::detail {
namespace {

/// For each of `from` in turn, calls `pair(i, j)` with the free one of `to` that is most like it in
/// place and size.
template <class Pair>
void pair_nearest(const std::vector<const Contour*>& from, const std::vector<const Contour*>& to,
                  const Pair& pair) {
  const auto likeness_of = [](const Contour& contour) {
    const Vec3 centroid = centroid_of(contour);
    float radius = 0;
    for (const Vec3 corner : contour) radius = std::max(radius, glm::distance(corner, centroid));
    return Vec4(centroid, 2 * radius);
  };
  std::vector<std::pair<Vec4, std::size_t>> unpaired;
  for (std::size_t j = 0; j < to.size(); ++j) unpaired.emplace_back(likeness_of(*to[j]), j);
  for (std::size_t i = 0; i < from.size() && !unpaired.empty(); ++i) {
    const Vec4 own = likeness_of(*from[i]);
    const auto nearest = std::ranges::min_element(
        unpaired, {}, [&](const auto& other) { return glm::distance(own, other.first); });
    pair(i, nearest->second);
    unpaired.erase(nearest);
  }
}

std::vector<const Contour*> outlines_of(const PolygonPatches& patches) {
  std::vector<const Contour*> outlines;
  for (const PolygonPatch& patch : patches) outlines.push_back(&patch.contours.front());
  return outlines;
}

std::vector<const Contour*> holes_of(const PolygonPatch& patch) {
  std::vector<const Contour*> holes;
  for (std::size_t i = 1; i < patch.contours.size(); ++i) holes.push_back(&patch.contours[i]);
  return holes;
}

void pair_patches(PolygonPatch& from, PolygonPatch& to) {
  const auto pair_contours = [&](std::size_t i, std::size_t j) {
    match_vertices(from.contours[i], to.contours[j], true);
    from.far_contours[i] = to.contours[j];
    to.far_contours[j] = from.contours[i];
  };
  pair_contours(0, 0);
  pair_nearest(holes_of(from), holes_of(to),
               [&](std::size_t i, std::size_t j) { pair_contours(i + 1, j + 1); });
}

/// Mirrored in its centroid, a contour is a point half way. A hole also moves with its outline.
void collapse_unpaired(PolygonPatch& patch) {
  const Vec3 drift = patch.far_contours[0].empty()
                         ? Vec3(0)
                         : centroid_of(patch.far_contours[0]) - centroid_of(patch.contours[0]);
  for (std::size_t i = 0; i < patch.contours.size(); ++i) {
    if (!patch.far_contours[i].empty()) continue;
    const Vec3 centroid = centroid_of(patch.contours[i]);
    for (const Vec3 corner : patch.contours[i])
      patch.far_contours[i].push_back(2.0F * centroid - corner + drift);
  }
}

/// Whether the triangles that are turned over, and so lie outside the contours, hardly show.
bool fits(const std::vector<std::uint32_t>& triangles, const std::vector<Contour>& contours) {
  Contour corners;
  for (const Contour& contour : contours)
    corners.insert(corners.end(), contour.begin(), contour.end());
  double upright = 0;
  double turned = 0;
  for (std::size_t i = 0; i < triangles.size(); i += 3) {
    const Vec3 first = corners[triangles[i]];
    const float area =
        glm::cross(corners[triangles[i + 1]] - first, corners[triangles[i + 2]] - first).y;
    (area > 0 ? upright : turned) += std::abs(area);
  }
  return turned <= upright / 1000;
}

/// No one set of triangles fits a concave outline throughout a morph. So the time from `near` to
/// `far`, in steps from the patch's own end of the morph, is halved until one does.
void fill_between(PolygonPatch& patch, int near, int far, bool backwards) {
  const auto at = [&](float step) { return patch.moved(step / morph_steps); };
  const auto first = static_cast<float>(near);
  const auto last = static_cast<float>(far);
  std::vector<std::uint32_t> triangles = triangles_of(at(near == 0 ? 0 : (first + last) / 2));
  if (far - near > 1 && !(fits(triangles, at(first)) && fits(triangles, at(last)))) {
    fill_between(patch, near, (near + far) / 2, backwards);
    return fill_between(patch, (near + far) / 2, far, backwards);
  }
  patch.fills.push_back({std::move(triangles), backwards ? morph_steps - far : near,
                         backwards ? morph_steps - near : far});
}

}  // namespace

std::vector<Ring> PolygonMorph::rings_at(float left) const {
  const bool early = left > 0.5F;
  std::vector<Ring> rings;
  for (const PolygonPatch& patch : early ? first_half : second_half) {
    for (const Contour& contour : patch.moved(early ? 1 - left : left)) {
      Ring& ring = rings.emplace_back();
      for (const Vec3 corner : contour) ring.emplace_back(corner.x, corner.z);
    }
  }
  return rings;
}

PolygonMorph morph_between(PolygonPatches from, PolygonPatches to) {
  for (PolygonPatches* patches : {&from, &to}) {
    for (PolygonPatch& patch : *patches) patch.far_contours.resize(patch.contours.size());
  }
  pair_nearest(outlines_of(from), outlines_of(to),
               [&](std::size_t i, std::size_t j) { pair_patches(from[i], to[j]); });
  for (PolygonPatches* patches : {&from, &to}) {
    for (PolygonPatch& patch : *patches) {
      collapse_unpaired(patch);
      patch.fills.clear();
      fill_between(patch, 0, morph_steps / 2, patches == &to);
    }
  }
  return {std::move(from), std::move(to)};
}

}  // namespace gnomon::detail
