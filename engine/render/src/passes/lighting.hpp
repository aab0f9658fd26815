#pragma once

#include "passes/indirect_gather.hpp"

namespace gnomon::detail {

// These give radiance that is premultiplied by coverage, and add to it.

/// Unless the plan keeps radiance, the result is already tone-mapped and over the background.
ColorTarget light_gbuffer(const Frame& frame, const GBuffer& gbuffer, const AmbientBuffers& ambient,
                          const LightInputs& lights, Color background);
/// Lights the materials again that have more than the G-buffer holds.
void draw_layered(const Frame& frame, const ColorTarget& radiance, const GBuffer& gbuffer,
                  const AmbientBuffers& ambient, const LightInputs& lights);
/// Draws and lights the opaque models, and fills the depth.
ColorTarget draw_forward(const Frame& frame, const GBuffer& gbuffer, const LightInputs& lights);
/// `panorama` is null for the built-in sky.
void draw_skybox(const Frame& frame, const ColorTarget& radiance, const GBuffer& gbuffer,
                 const LightInputs& lights, const gpu::Texture* panorama);

}  // namespace gnomon::detail
