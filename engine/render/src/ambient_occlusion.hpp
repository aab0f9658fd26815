#pragma once

#include "gnomon/gpu/framebuffer.hpp"

#include "screen_pass.hpp"

namespace gnomon::detail {

/// How open each part of the picture is to ambient light, at half size.
class AmbientOcclusion {
 public:
  /// Reads the bound G-buffer, and leaves its result bound for deferred.frag.glsl.
  void draw(Size picture) {
    constexpr GLuint unit = 5;
    const gpu::TextureLayout layout{.format = GL_RG32F,
                                    .size = {(picture.width + 1) / 2, (picture.height + 1) / 2}};
    noisy_.ensure(layout);
    smooth_.ensure(layout);

    noisy_.framebuffer.bind();
    sample_.draw();
    smooth_.framebuffer.bind();
    noisy_.texture.bind(unit);
    blur_.draw();
    smooth_.texture.bind(unit);
  }

  void release() {
    noisy_ = {};
    smooth_ = {};
  }

 private:
  ScreenPass sample_{"lighting/occlusion.frag.glsl"};
  ScreenPass blur_{"lighting/occlusion_blur.frag.glsl"};
  gpu::RenderTexture noisy_;
  gpu::RenderTexture smooth_;
};

}  // namespace gnomon::detail
