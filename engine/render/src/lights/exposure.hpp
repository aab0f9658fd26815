#pragma once

#include "lights/active_lights.hpp"
#include "scene/drawables.hpp"

namespace gnomon::detail {

/// What radiance is multiplied by before it is stored.
struct FrameExposure {
  float manual = 1;  ///< From the stops.
  float total = 1;   ///< With the metering of the lights.
};

/// Meters the light that falls on what is in view, as a photographer's incident meter does. Unlike
/// a reading of the picture, that is known before drawing and keeps white things white. It changes
/// smoothly as the camera and the lamps move. `ambient_lux` is what a panorama adds.
FrameExposure expose(const RenderSettings& settings, const ActiveLights& lights,
                     const Drawables& drawables, const CameraView& view, float ambient_lux);

/// With Metering::lights, darkens the picture as far as bounced light would wash it out. `mean_lux`
/// is on what is in view, without that light and with it.
FrameExposure allow_for_bounce(const RenderSettings& settings, FrameExposure exposure,
                               Vec2 mean_lux);

}  // namespace gnomon::detail
