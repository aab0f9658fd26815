#pragma once

#include <array>

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/render/target.hpp"

#include "screen_pass.hpp"

namespace gnomon::detail {

/// Turns a buffer of radiance into a picture, as a darkroom does: meters it, adds bloom, maps its
/// tones, and lays it over the background.
class Developer {
 public:
  /// The features of post/display.glsl and post/develop.frag.glsl.
  void develop(const gpu::Texture& radiance, Features features, float bloom, Target target);
  void release();

 private:
  void meter(const gpu::Texture& radiance);
  /// Returns how many levels were summed into the first.
  int spread_glow(const gpu::Texture& radiance, Features features);

  ScreenPass meter_{"post/meter.frag.glsl"};
  ScreenPass bloom_{"post/bloom.frag.glsl"};
  ScreenPass develop_{"post/develop.frag.glsl"};
  gpu::RenderTexture exposure_;
  std::array<gpu::RenderTexture, 8> glow_;
};

}  // namespace gnomon::detail
