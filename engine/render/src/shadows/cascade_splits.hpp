#pragma once

#include <array>
#include <span>

#include "gnomon/render/settings.hpp"
#include "gnomon/scene/light.hpp"

#include "camera_view.hpp"
#include "scene/drawables.hpp"

namespace gnomon::detail {

/// Depths along the camera's view, in metres.
struct DepthRange {
  float from = 0;
  float to = 0;
};

/// The part of the view that one cascade serves. From `fade_start` on, the next one takes over.
struct CascadeSlice {
  float from = 0;
  float fade_start = 0;
  float to = 0;
  float extent = to - from;  ///< Given apart where rounding must not change it.
};

/// The scene's bounds, grown to a coarse grid in the world, so that they seldom change.
Aabb settled_bounds(const Drawables& drawables);

/// The depths of a perspective view that need shadows: where there are objects, rather than from
/// the near plane to the far one. With ShadowFit::stable it is the same wherever in the scene the
/// camera is and looks.
DepthRange shadowed_range(const Drawables& drawables, std::span<const std::uint32_t> visible,
                          const CameraView& view, const ShadowSettings& settings);

/// Slice `index` of `count`. Zhang et al., "Parallel-Split Shadow Maps for Large-scale Virtual
/// Environments", 2006.
CascadeSlice cascade_slice(DepthRange range, int index, int count, const CameraView& view,
                           const ShadowSettings& settings);

}  // namespace gnomon::detail
