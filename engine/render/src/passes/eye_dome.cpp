#include "passes/eye_dome.hpp"

#include <algorithm>
#include <cmath>

namespace gnomon::detail {

void draw_eye_dome(const Frame& frame, const ColorTarget& radiance, const GBuffer& gbuffer,
                   float samples_per_pixel) {
  if (frame.plan.eye_dome == 0) return;
  const Pass pass(frame.timer, "eye-dome lighting");
  gpu::begin_pass(radiance.surface);
  gbuffer.depth->bind(unit_depth);
  frame.programs.eye_dome.use()
      .set("strength", frame.plan.eye_dome)
      .set("radius", std::max(1, static_cast<int>(std::lround(samples_per_pixel))));
  gpu::draw_screen({.blend = gpu::Blend::over});
}

}  // namespace gnomon::detail
