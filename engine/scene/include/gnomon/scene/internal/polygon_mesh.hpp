#pragma once

#include <vector>

#include "gnomon/core/detail/array_state.hpp"
#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/mesh.hpp"

namespace gnomon::detail {

/// The triangles of one Polygons, which shaders/surface/polygons.glsl places. A vertex has:
///
/// - position: X and Z when any morph is over, and for Y 1 on top and 0 below;
/// - UV: its item in its batch, and for how many of a morph's 16 steps it is hidden: 16 times those
///   at the start, plus those at the end;
/// - second UV: the centroid;
/// - colour: the way to where the morph starts, the stage at its end, and 1 / the stage's change.
struct PolygonMesh {
  struct Range {
    std::size_t first_corner = 0;
    std::size_t corner_count = 0;
  };

  Mesh mesh;
  std::vector<Range> ranges;  ///< One for each batch.
  Aabb footprint;
  float reach = 0;  ///< Of the farthest corner from its centroid.

  /// Around a batch's polygons, throughout their transitions, from the set's origin.
  Aabb bounds(const ItemBatch& batch) const;
};

}  // namespace gnomon::detail
