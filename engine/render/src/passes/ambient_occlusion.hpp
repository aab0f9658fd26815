#pragma once

#include "passes/gbuffer.hpp"

namespace gnomon::detail {

/// The share of ambient light that reaches each part of the picture, and that part's depth, at half
/// size. Empty if the plan has none.
Lease draw_ambient_occlusion(const Frame& frame, const GBuffer& gbuffer);

}  // namespace gnomon::detail
