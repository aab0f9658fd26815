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
ColorTarget tone_map(const Frame& frame, ColorTarget radiance, const RenderSettings& settings,
                     ExposureHistory& history, const ColorTarget* target);
/// `size` is the result's, which supersampling halves.
ColorTarget anti_alias(const Frame& frame, const ColorTarget& picture, Size size,
                       const ColorTarget* target);
/// Encodes a picture in linear light for display.
ColorTarget encode(const Frame& frame, const gpu::Texture& linear, const ColorTarget* target);

/// Enlarges the picture, if it was drawn at a smaller scale.
void copy_to_viewport(const Frame& frame, const ColorTarget& picture, const Viewport& viewport,
                      const ColorTarget& target);

}  // namespace gnomon::detail
