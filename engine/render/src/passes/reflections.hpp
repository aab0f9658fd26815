#pragma once

#include "passes/indirect_gather.hpp"

namespace gnomon::detail {

/// Lets the G-buffer's glossy surfaces mirror what the picture shows, in place of what the probes
/// gave them. `glossy` is around any that are so by more than their material.
void draw_reflections(const Frame& frame, const Drawables& drawables, Aabb glossy,
                      const ColorTarget& radiance, const GBuffer& gbuffer,
                      const AmbientBuffers& ambient, const LightInputs& lights);

}  // namespace gnomon::detail
