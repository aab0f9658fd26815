#include "gnomon/gpu/texture.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/gpu/errors.hpp"

namespace gnomon::gpu {
namespace {

Object create_texture(const TextureLayout& layout) {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  if (layout.size.empty() || std::max(layout.size.width, layout.size.height) > limit) {
    throw Error(fmt::format("a picture of {}x{} is asked for, but each side must be 1 to {} pixels",
                            layout.size.width, layout.size.height, limit));
  }
  GLuint id = 0;
  glCreateTextures(layout.target, 1, &id);
  return {id, [](GLuint texture) { glDeleteTextures(1, &texture); }};
}

std::size_t bytes_per_texel(GLenum format) {
  switch (format) {
    case GL_R8: return 1;
    case GL_DEPTH_COMPONENT16:
    case GL_R16F:
    case GL_RG8: return 2;
    case GL_RG32F:
    case GL_RG32UI:
    case GL_RGBA16:
    case GL_RGBA16F: return 8;
    case GL_RGBA32F:
    case GL_RGBA32UI: return 16;
    default: return 4;
  }
}

}  // namespace

int full_mip_count(Size size) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

Texture::Texture(const TextureLayout& layout) : Object(create_texture(layout)), layout_(layout) {
  const auto [width, height] = layout.size;
  throw_if_memory_ran_out();
  if (layout.target == GL_TEXTURE_2D_ARRAY) {
    glTextureStorage3D(id(), layout.levels, layout.format, width, height, layout.layers);
  } else {
    glTextureStorage2D(id(), layout.levels, layout.format, width, height);
  }
  std::size_t texels = 0;
  for (int level = 0; level < layout.levels; ++level) texels += size(level).area();
  const int layers = layout.target == GL_TEXTURE_CUBE_MAP ? 6 : layout.layers;
  note_allocation(texels * layers * bytes_per_texel(layout.format));

  const bool blend_levels = layout.levels > 1 && layout.filter == GL_LINEAR;
  const auto filter = static_cast<GLint>(layout.filter);
  glTextureParameteri(id(), GL_TEXTURE_MIN_FILTER, blend_levels ? GL_LINEAR_MIPMAP_LINEAR : filter);
  glTextureParameteri(id(), GL_TEXTURE_MAG_FILTER, filter);
  glTextureParameteri(id(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(id(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Size Texture::size(int level) const {
  return {std::max(1, layout_.size.width >> level), std::max(1, layout_.size.height >> level)};
}

void Texture::upload(const void* pixels, GLenum type, int level, int layer) {
  const auto [width, height] = size(level);
  if (layout_.target == GL_TEXTURE_2D) {
    glTextureSubImage2D(id(), level, 0, 0, width, height, GL_RGBA, type, pixels);
  } else {
    glTextureSubImage3D(id(), level, 0, 0, layer, width, height, 1, GL_RGBA, type, pixels);
  }
  counters().uploaded_bytes += size(level).area() * (type == GL_FLOAT ? 16 : 4);
}

void Texture::bind(GLuint unit, GLuint sampler) const {
  glBindTextureUnit(unit, id());
  glBindSampler(unit, sampler);
}

}  // namespace gnomon::gpu
