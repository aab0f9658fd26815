#pragma once

#include "passes/gbuffer.hpp"

namespace gnomon::detail {

/// Darkens the pixels that lie behind their neighbours, if the plan says so.
void draw_eye_dome(const Frame& frame, const ColorTarget& radiance, const GBuffer& gbuffer,
                   float samples_per_pixel);

}  // namespace gnomon::detail
