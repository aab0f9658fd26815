#include "gnomon/gpu/framebuffer.hpp"

#include <array>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"

namespace gnomon::gpu {
namespace {

Object create_framebuffer() {
  GLuint id = 0;
  glCreateFramebuffers(1, &id);
  return {id, [](GLuint framebuffer) { glDeleteFramebuffers(1, &framebuffer); }};
}

}  // namespace

void bind_framebuffer(GLuint framebuffer, Size size) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, size.width, size.height);
}

Framebuffer::Framebuffer(std::initializer_list<const Texture*> colors, const Texture* depth)
    : Object(create_framebuffer()) {
  const auto attach = [&](GLenum attachment, const Texture* texture) -> GLenum {
    if (texture == nullptr || !*texture) return GL_NONE;
    glNamedFramebufferTexture(id(), attachment, texture->id(), 0);
    size_ = texture->size();
    return attachment;
  };
  std::array<GLenum, 8> outputs{};
  GLsizei count = 0;
  for (const Texture* color : colors) {
    outputs.at(count) = attach(GL_COLOR_ATTACHMENT0 + count, color);
    ++count;
  }
  while (count > 1 && outputs.at(count - 1) == GL_NONE) --count;
  glNamedFramebufferDrawBuffers(id(), count, outputs.data());
  attach(GL_DEPTH_ATTACHMENT, depth);
  check_complete();
}

Framebuffer::Framebuffer(const Texture& depth_array, int layer)
    : Object(create_framebuffer()), size_(depth_array.size()) {
  glNamedFramebufferTextureLayer(id(), GL_DEPTH_ATTACHMENT, depth_array.id(), 0, layer);
  glNamedFramebufferDrawBuffer(id(), GL_NONE);
  glNamedFramebufferReadBuffer(id(), GL_NONE);
  check_complete();
}

void Framebuffer::check_complete() const {
  const GLenum status = glCheckNamedFramebufferStatus(id(), GL_DRAW_FRAMEBUFFER);
  if (status != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(fmt::format("the graphics device cannot draw into a {}x{} target (status {:#x})",
                            size_.width, size_.height, status));
  }
}

void RenderTexture::ensure(const TextureLayout& layout) {
  if (framebuffer && texture.layout() == layout) return;
  *this = {};  // Frees the old memory first.
  Texture fresh(layout);
  framebuffer = Framebuffer({&fresh});
  texture = std::move(fresh);
}

}  // namespace gnomon::gpu
