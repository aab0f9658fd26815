#pragma once

#include <cstdint>
#include <vector>

#include "gnomon/scene/polygons.hpp"

namespace gnomon::detail {

/// Corners at Y = 0, from the set's origin.
using Contour = std::vector<Vec3>;

/// A morph's time is counted in this many steps, as in shaders/surface/polygons.glsl.
inline constexpr int morph_steps = 16;

/// Triangles that fit a patch between two steps of a morph, or throughout.
struct PatchFill {
  std::vector<std::uint32_t> triangles;  ///< Counting the corners of all contours.
  int first_step = 0;
  int last_step = morph_steps;
};

/// One connected part of a polygon.
struct PolygonPatch {
  /// The outline, anticlockwise from above, and then the holes, clockwise.
  std::vector<Contour> contours;
  /// In a morph: where each corner is at its other end.
  std::vector<Contour> far_contours;
  std::vector<PatchFill> fills;

  /// Its contours, `share` of the way to the far ones.
  std::vector<Contour> moved(float share) const;
};
using PolygonPatches = std::vector<PolygonPatch>;

/// What an odd number of the rings enclose, triangulated, and with the largest part first.
PolygonPatches patches_of(const std::vector<Ring>& rings, DVec3 origin);

std::vector<std::uint32_t> triangles_of(const std::vector<Contour>& contours);
Vec3 centroid_of(const Contour& contour);

/// The first half of a morph is drawn with the parts of the old shape, and the second with those of
/// the new one.
struct PolygonMorph {
  PolygonPatches first_half;
  PolygonPatches second_half;

  /// `left` falls from 1 to 0.
  std::vector<Ring> rings_at(float left) const;
};

/// Pairs parts with parts and holes with holes. One without a partner shrinks to a point in the
/// first half, or grows from one in the second.
PolygonMorph morph_between(PolygonPatches from, PolygonPatches to);

}  // namespace gnomon::detail
