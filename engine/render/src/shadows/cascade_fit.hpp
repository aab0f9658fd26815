#pragma once

#include "shadows/cascade_splits.hpp"
#include "shadows/shadow_view.hpp"

namespace gnomon::detail {

struct CascadeRequest {
  CascadeSlice slice;
  Vec3 direction;
  int resolution;
  float lookup_reach;  ///< How many texels from a point its lookups may land.
  ShadowFit fit;
  bool square_texels;  ///< A penumbra is a circle in texels.
};

struct FittedCascade {
  ShadowView view;
  CellMask needed;  ///< The cells that something in the slice can look up.
};

/// Places a cascade's map around its slice of the view. `bounds` holds all casters and receivers.
FittedCascade fit_cascade(const CascadeRequest& request, const CameraView& view, const Aabb& bounds,
                          DVec3 origin);

}  // namespace gnomon::detail
