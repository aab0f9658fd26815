#pragma once

#include "active_lights.hpp"
#include "drawables.hpp"

namespace gnomon::detail {

/// What radiance is multiplied by before it is stored.
struct FrameExposure {
  float manual = 1;  ///< From the stops.
  float total = 1;   ///< With the metering of the lights.
};

/// Meters the light that falls on the scene, as a photographer's incident meter does. Unlike a
/// reading of the picture, that is known before drawing, keeps white things white, and does not
/// change as the camera moves. `ambient_lux` is what a panorama adds.
FrameExposure expose(const RenderSettings& settings, const ActiveLights& lights,
                     const Drawables& drawables, float ambient_lux);

}  // namespace gnomon::detail
