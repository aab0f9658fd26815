#pragma once

#include <array>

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
    for (gpu::RenderTexture& cells : cells_) cells.ensure(layout);

    cells_[0].framebuffer.bind();
    sample_.draw();
    for (const int axis : {0, 1}) {
      cells_.at(1 - axis).framebuffer.bind();
      cells_.at(axis).texture.bind(unit);
      blur_.draw(0, [&] { glUniform2i(0, 1 - axis, axis); });
    }
    cells_[0].texture.bind(unit);
  }

  void release() { cells_ = {}; }

 private:
  ScreenPass sample_{"lighting/occlusion.frag.glsl"};
  ScreenPass blur_{"lighting/occlusion_blur.frag.glsl"};
  std::array<gpu::RenderTexture, 2> cells_;
};

}  // namespace gnomon::detail
