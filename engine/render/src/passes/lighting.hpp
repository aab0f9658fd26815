#pragma once

#include "lights/light_buffers.hpp"
#include "passes/gbuffer.hpp"

namespace gnomon::detail {

// These give radiance that is premultiplied by coverage, and add to it.

/// Unless the plan keeps radiance, the result is already tone-mapped and over the background.
Canvas light_gbuffer(const Frame& frame, const GBuffer& gbuffer, const Lease& occlusion,
                     const LightInputs& lights, Color background);
/// Draws and lights the opaque models, and fills the depth.
Canvas draw_forward(const Frame& frame, const GBuffer& gbuffer, const LightInputs& lights);
void draw_skybox(const Frame& frame, const Canvas& radiance, const GBuffer& gbuffer,
                 const LightInputs& lights);

}  // namespace gnomon::detail
