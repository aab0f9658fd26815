#pragma once

#include <initializer_list>

#include "gnomon/gpu/texture.hpp"

namespace gnomon::gpu {

/// Binds a framebuffer for drawing and reading, with a viewport of this size.
void bind_framebuffer(GLuint framebuffer, Size size);

class Framebuffer : public Object {
 public:
  Framebuffer() = default;
  /// The colour textures serve the shader's outputs in order. Null and empty ones are skipped.
  explicit Framebuffer(std::initializer_list<const Texture*> colors,
                       const Texture* depth = nullptr);
  /// Depth only, into one layer of an array.
  Framebuffer(const Texture& depth_array, int layer);

  void bind() const { bind_framebuffer(id(), size_); }

 private:
  void check_complete() const;

  Size size_;
};

/// One colour texture, and the framebuffer that draws into it.
struct RenderTexture {
  Texture texture;
  Framebuffer framebuffer;

  /// Remakes both unless the layout is already this. The contents are then undefined.
  void ensure(const TextureLayout& layout);
};

}  // namespace gnomon::gpu
