#include "gnomon/gpu/framebuffer.hpp"

#include <algorithm>
#include <cassert>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

#include "context_state.hpp"

namespace gnomon::gpu {
namespace {

Object create_framebuffer() {
  GLuint id = 0;
  glCreateFramebuffers(1, &id);
  return {id, [](GLuint framebuffer) { glDeleteFramebuffers(1, &framebuffer); }};
}

}  // namespace

Framebuffer::Framebuffer(const Attachments& attachments) : Object(create_framebuffer()) {
  attach(attachments);
}

Framebuffer::Framebuffer(Id texture, Size size)
    : Object(create_framebuffer()), surface_{id(), size, {texture}} {
  glNamedFramebufferTexture(id(), GL_COLOR_ATTACHMENT0, texture, 0);
  check_complete();
}

void Framebuffer::attach(const Attachments& attachments) {
  const Surface before = std::exchange(surface_, {id()});
  const auto put = [&](std::size_t slot, GLenum point, const Texture* texture) -> GLenum {
    if (texture == nullptr) {
      if (before.textures.at(slot) != 0) glNamedFramebufferTexture(id(), point, 0, 0);
      return GL_NONE;
    }
    if (texture->layout().kind == TextureKind::flat) {
      glNamedFramebufferTexture(id(), point, texture->id(), attachments.level);
    } else {
      glNamedFramebufferTextureLayer(id(), point, texture->id(), attachments.level,
                                     attachments.layer);
    }
    assert(surface_.size.empty() || surface_.size == texture->size(attachments.level));
    surface_.size = texture->size(attachments.level);
    surface_.textures.at(slot) = texture->id();
    return point;
  };
  std::array<GLenum, std::tuple_size_v<decltype(attachments.colors)>> outputs{};
  GLsizei count = 1;
  for (GLsizei i = 0; i < std::ssize(outputs); ++i) {
    outputs.at(i) = put(i, GL_COLOR_ATTACHMENT0 + i, attachments.colors.at(i));
    if (outputs.at(i) != GL_NONE) count = i + 1;
  }
  put(outputs.size(), GL_DEPTH_ATTACHMENT, attachments.depth);
  glNamedFramebufferDrawBuffers(id(), count, outputs.data());
  glNamedFramebufferReadBuffer(id(), outputs.front());
  check_complete();
}

void Framebuffer::check_complete() const {
  const GLenum status = glCheckNamedFramebufferStatus(id(), GL_DRAW_FRAMEBUFFER);
  if (status != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(fmt::format("the graphics device cannot draw into a {}x{} target (status {:#x})",
                            surface_.size.width, surface_.size.height, status));
  }
}

bool RenderTarget::ensure(const TextureLayout& layout, std::string_view label) {
  if (framebuffer && texture.layout() == layout) return false;
  *this = {};  // Frees the old memory first.
  Texture fresh(layout, label);
  framebuffer = Framebuffer({.colors = {&fresh}});
  texture = std::move(fresh);
  return true;
}

void begin_pass(const Surface& surface) {
  ContextState& state = context_state();
  for (int unit = 0; unit < std::ssize(state.units); ++unit) {
    const Id bound = state.units.at(unit).texture;
    if (bound != 0 && std::ranges::count(surface.textures, bound) > 0) bind_texture(unit, 0);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
  state.unflushed_triangles = 0;
  set_viewport({.size = surface.size});
  if (std::exchange(state.scissored, false)) glDisable(GL_SCISSOR_TEST);
}

void set_viewport(const Region& region) {
  context_state().viewport = region;
  glViewport(region.corner.x, region.corner.y, region.size.width, region.size.height);
}

const Region& viewport() { return context_state().viewport; }

void set_scissor(const Region& region) {
  if (!std::exchange(context_state().scissored, true)) glEnable(GL_SCISSOR_TEST);
  glScissor(region.corner.x, region.corner.y, region.size.width, region.size.height);
}

void clear_color(Vec4 color, int attachment) {
  set_state({});
  glClearBufferfv(GL_COLOR, attachment, &color.x);
}

void clear_color(glm::uvec4 color) { glClearBufferuiv(GL_COLOR, 0, &color.x); }

void clear_depth(float depth) {
  set_state({});  // Clearing heeds the depth mask.
  glClearBufferfv(GL_DEPTH, 0, &depth);
}

void texture_barrier() { glTextureBarrier(); }

void blit(const Surface& from, const Surface& to, bool upside_down) {
  assert(from.size == to.size);
  begin_pass(to);  // Blitting heeds the scissor,
  set_state({});   // and sRGB conversion.
  const auto [width, height] = to.size;
  glBlitNamedFramebuffer(from.framebuffer, to.framebuffer, 0, 0, width, height, 0,
                         upside_down ? height : 0, width, upside_down ? 0 : height,
                         GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void copy_to_texture(const Region& region, const Texture& texture) {
  glCopyTextureSubImage2D(texture.id(), 0, 0, 0, region.corner.x, region.corner.y,
                          region.size.width, region.size.height);
}

void read_pixels(const Surface& surface, std::span<Rgba8> pixels) {
  assert(pixels.size() == surface.size.area());
  begin_pass(surface);
  glReadPixels(0, 0, surface.size.width, surface.size.height, GL_RGBA, GL_UNSIGNED_BYTE,
               pixels.data());
}

void read_pixels(const Surface& surface, std::span<glm::uvec4> pixels) {
  assert(pixels.size() == surface.size.area());
  begin_pass(surface);
  glReadPixels(0, 0, surface.size.width, surface.size.height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
               pixels.data());
}

}  // namespace gnomon::gpu
