#include "live_textures.hpp"

namespace gnomon::detail {

bool LiveTextures::update(const std::shared_ptr<PixelSource>& source, TextureUse use,
                          gpu::Texture& texture, std::uint64_t& version) {
  const SourceTexture& copy = sources_.update(source);
  if (texture && copy.version == version) return false;
  if (copy.texture) {
    convert(copy.texture, use, texture);
  } else {
    const Rgba8 clear;
    texture = gpu::Texture({.size = {1, 1}});
    texture.upload(&clear, GL_UNSIGNED_BYTE);
  }
  version = copy.version;
  return true;
}

void LiveTextures::convert(const gpu::Texture& picture, TextureUse use, gpu::Texture& texture) {
  const Size size = picture.size();
  const int levels = gpu::full_mip_count(size);
  const gpu::TextureLayout layout{static_cast<GLenum>(use.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8), size,
                                  levels};
  weighted_.ensure({.format = GL_RGBA16F, .size = size, .levels = levels, .filter = GL_LINEAR});
  if (texture.layout() != layout) texture = gpu::Texture(layout);

  glBindVertexArray(no_vertices_.id());
  weighted_.framebuffer.bind();
  picture.bind(0);
  programs_.use(use.srgb ? 1 : 0);
  gpu::draw_screen();
  glGenerateTextureMipmap(weighted_.texture.id());

  const gpu::Framebuffer framebuffer({&texture});
  weighted_.texture.bind(0);
  programs_.use(2);
  glEnable(GL_FRAMEBUFFER_SRGB);
  glUniform1i(1, levels);
  glUniform1i(2, use.alpha ? 1 : 0);
  for (int level = 0; level < levels; ++level) {
    glNamedFramebufferTexture(framebuffer.id(), GL_COLOR_ATTACHMENT0, texture.id(), level);
    gpu::bind_framebuffer(framebuffer.id(), texture.size(level));
    glUniform1i(0, level);
    gpu::draw_screen();
  }
  glDisable(GL_FRAMEBUFFER_SRGB);
}

void LiveTextures::end_frame(bool any) {
  sources_.end_frame();
  if (!any) weighted_ = {};
}

}  // namespace gnomon::detail
