#pragma once

#include "passes/pass.hpp"

namespace gnomon::detail {

/// What a view's exposure adapts from.
struct ExposureHistory {
  gpu::Texture factor;  ///< One texel; empty unless it adapts.
  std::chrono::steady_clock::time_point time;
};

// Each draws into `target`, or into a new picture if that is null, and returns what it drew into.

/// Meters radiance, adds bloom, maps its tones, and lays it over the background.
Canvas tone_map(const Frame& frame, Canvas radiance, const RenderSettings& settings,
                ExposureHistory& history, const Canvas* target);
/// `size` is the result's, which supersampling halves.
Canvas anti_alias(const Frame& frame, const Canvas& picture, Size size, const Canvas* target);
/// Encodes a picture in linear light for display.
Canvas encode(const Frame& frame, const gpu::Texture& linear, const Canvas* target);

/// Enlarges the picture, if it was drawn at a smaller scale.
void copy_to_viewport(const Frame& frame, const Canvas& picture, const Viewport& viewport,
                      const Canvas& target);

}  // namespace gnomon::detail
