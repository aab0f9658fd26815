#pragma once

#include "lights/light_buffers.hpp"
#include "passes/gbuffer.hpp"

namespace gnomon::detail {

/// Draws glass and translucent surfaces over the radiance, in the order of each pixel. The depth
/// then has the nearest glass too.
void draw_transparency(const Frame& frame, const ColorTarget& radiance, GBuffer& gbuffer,
                       const LightInputs& lights);

}  // namespace gnomon::detail
