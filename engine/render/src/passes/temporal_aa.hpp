#pragma once

#include "frame_block.hpp"
#include "passes/motion_vectors.hpp"

namespace gnomon::detail {

/// After so many pictures, their jitters have covered a pixel evenly.
inline constexpr int jitter_count = 16;
/// In pixels.
Vec2 jitter_of(int picture);

/// Adds one of `jitter_count` pictures to their mean, which is in linear light, and empty at first.
void accumulate(const Frame& frame, const ColorTarget& picture, ColorTarget& mean);

/// What a live view's temporal anti-aliasing keeps from frame to frame.
class TemporalHistory {
 public:
  /// Jitters the camera, and tells the block how it stood before.
  void begin_frame(CameraView& camera, DVec3 origin, FrameBlock& block);
  /// Blends the picture into the history, and returns that: in linear light, at twice the size.
  const gpu::Texture& resolve(const Frame& frame, const Drawables& drawables,
                              const ColorTarget& picture, const GBuffer& gbuffer);

 private:
  std::array<gpu::RenderTarget, 2> colors_;  // The latest first, as in the next.
  std::array<gpu::RenderTarget, 2> traces_;  // See post/taa_trace.frag.glsl.
  std::array<gpu::Texture, 2> range_;
  MotionVectors motion_;
  CameraView camera_;
  DVec3 eye_{0};
  int next_jitter_ = 0;
};

}  // namespace gnomon::detail
