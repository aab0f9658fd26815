#pragma once

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/gpu/program.hpp"

#include "source_textures.hpp"

namespace gnomon::detail {

/// How a material reads a texture.
struct TextureUse {
  bool srgb = false;
  bool alpha = true;  ///< Without, a live picture is laid over black.
};

/// Makes material textures from pixel sources: straight alpha, with mipmaps that are averaged in
/// linear light and weighted by alpha.
class LiveTextures {
 public:
  /// Redraws `texture` if the source has a picture other than `version`, and returns whether it
  /// did. It changes the framebuffer and the program in use.
  bool update(const std::shared_ptr<PixelSource>& source, TextureUse use, gpu::Texture& texture,
              std::uint64_t& version);
  /// `any` says whether a live texture is still in use.
  void end_frame(bool any);

 private:
  void convert(const gpu::Texture& picture, TextureUse use, gpu::Texture& texture);

  SourceTextures sources_;
  gpu::RenderTexture weighted_;
  gpu::ProgramVariants programs_{{"common/screen.vert.glsl", "surface/live_texture.frag.glsl"},
                                 {"SRGB", "STRAIGHTEN"}};
  gpu::Object no_vertices_ = gpu::make_vertex_array();
};

}  // namespace gnomon::detail
