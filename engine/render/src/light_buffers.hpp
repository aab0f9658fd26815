#pragma once

#include "light_tiles.hpp"
#include "shadow_pass.hpp"

namespace gnomon::detail {

/// The frame's lights and shadow maps, in the form that light_data.glsl reads.
class LightBuffers {
 public:
  /// Uploads and binds them, and returns the features that shading them takes.
  Features update(const ActiveLights& lights, const ShadowPass& shadows, const CameraView& view,
                  float exposure);

 private:
  std::vector<Vec4> texels_;
  gpu::StreamTable table_{GL_RGBA32F};
  LightTiles tiles_;
};

}  // namespace gnomon::detail
