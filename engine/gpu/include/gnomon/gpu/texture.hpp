#pragma once

#include "gnomon/core/size.hpp"
#include "gnomon/gpu/object.hpp"

namespace gnomon::gpu {

struct TextureLayout {
  GLenum format = GL_RGBA8;
  Size size;
  int levels = 1;
  GLenum target = GL_TEXTURE_2D;  ///< Or GL_TEXTURE_2D_ARRAY or GL_TEXTURE_CUBE_MAP.
  int layers = 1;                 ///< Of an array.
  GLenum filter = GL_NEAREST;     ///< GL_LINEAR also blends between levels.

  friend bool operator==(const TextureLayout&, const TextureLayout&) = default;
};

/// The number of levels down to one pixel.
int full_mip_count(Size size);

/// A texture of fixed layout, clamped at its edges.
class Texture : public Object {
 public:
  Texture() = default;
  explicit Texture(const TextureLayout& layout);

  const TextureLayout& layout() const { return layout_; }
  Size size() const { return layout_.size; }
  Size size(int level) const;

  /// Fills a level, of one layer or cube face, with tightly packed RGBA. `type` is
  /// GL_UNSIGNED_BYTE or GL_FLOAT.
  void upload(const void* pixels, GLenum type, int level = 0, int layer = 0);

  /// Without a sampler object, the texture's own filter applies.
  void bind(GLuint unit, GLuint sampler = 0) const;

 private:
  TextureLayout layout_;
};

}  // namespace gnomon::gpu
