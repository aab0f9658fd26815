#pragma once

#include "lights/light_buffers.hpp"
#include "passes/gbuffer.hpp"

namespace gnomon::detail {

/// What the G-buffer's surfaces get from all around, at half size. Any of it may be missing.
struct AmbientBuffers {
  /// For lighting/read_occlusion.glsl and indirect/read_gathered.glsl.
  void bind() const;

  Lease occlusion;
  Lease diffuse;
  Lease specular;
};

/// Adds the light of the probes, if the plan has them.
void gather_indirect_light(const Frame& frame, const GBuffer& gbuffer, const LightInputs& lights,
                           AmbientBuffers& ambient);

}  // namespace gnomon::detail
