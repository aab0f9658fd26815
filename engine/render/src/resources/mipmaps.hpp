#pragma once

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/gpu/program.hpp"

namespace gnomon::detail {

/// How a material reads a texture.
struct TextureUse {
  bool srgb = false;
  bool alpha = true;  ///< Without, a live picture is laid over black.
};

/// Makes mipmaps that are averaged in linear light and weighted by alpha, so that the colour of
/// clear texels does not show.
class Mipmaps {
 public:
  /// Fills the smaller levels of an sRGB texture with straight alpha.
  void generate(gpu::Texture& texture);
  /// Fills all levels of `texture`, with straight alpha, from a picture in premultiplied sRGB.
  void convert(const gpu::Texture& picture, TextureUse use, gpu::Texture& texture);
  /// Frees what `convert` keeps for its next call.
  void release() { weighted_ = {}; }

 private:
  gpu::RenderTarget weighted_;
  gpu::ProgramVariants halve_{{"common/screen.vert.glsl", "surface/mipmap.frag.glsl"}};
  gpu::ProgramVariants convert_{{"common/screen.vert.glsl", "surface/live_texture.frag.glsl"},
                                std::vector<std::string_view>{"SRGB", "STRAIGHTEN"}};
};

}  // namespace gnomon::detail
