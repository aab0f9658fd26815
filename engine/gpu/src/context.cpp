#include "gnomon/gpu/context.hpp"

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/gpu/errors.hpp"
#include "gnomon/gpu/object.hpp"

namespace gnomon::gpu {

Limits load_gl(GLADloadfunc loader) {
  const int version = loader != nullptr ? gladLoadGL(loader) : 0;
  if (version == 0) throw Error("OpenGL 4.5 is needed, but no context is current");
  if (version < GLAD_MAKE_VERSION(4, 5)) {
    throw Error(fmt::format("OpenGL 4.5 is needed, but {} offers {}", gl_string(GL_RENDERER),
                            gl_string(GL_VERSION)));
  }
  abort_on_errors_if_asked();
  Limits limits{.software = gl_string(GL_RENDERER).find("llvmpipe") != std::string::npos};
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limits.texture_size);
  glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &limits.texture_layers);
  // On llvmpipe, anisotropy blurs magnified textures and overrides GL_NEAREST.
  if (GLAD_GL_ARB_texture_filter_anisotropic != 0 && !limits.software) {
    glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &limits.anisotropy);
  }
  return limits;
}

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

Counters& counters() {
  thread_local Counters totals;
  return totals;
}

void reset_state() {
  for (const GLenum option :
       {GL_BLEND, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_FRAMEBUFFER_SRGB,
        GL_POLYGON_OFFSET_FILL, GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD, GL_SCISSOR_TEST,
        GL_STENCIL_TEST, GL_TEXTURE_CUBE_MAP_SEAMLESS}) {
    glDisable(option);
  }
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ZERO);
  glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glCullFace(GL_BACK);
  glDepthFunc(GL_LESS);
  glDepthMask(GL_TRUE);
  glDepthRange(0, 1);
  glFrontFace(GL_CCW);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  for (const GLenum packing : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
                               GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS}) {
    glPixelStorei(packing, 0);
  }
  glPixelStorei(GL_PACK_ALIGNMENT, 4);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  // What a shader reads where a mesh has no such array.
  for (GLuint attribute = 0; attribute < 16; ++attribute) glVertexAttrib4f(attribute, 0, 0, 0, 1);
  glBindVertexArray(0);
  glUseProgram(0);
}

void draw_screen() {
  glDrawArrays(GL_TRIANGLES, 0, 3);
  ++counters().draw_calls;
}

Object::~Object() {
  if (deleter_ == nullptr) return;
  deleter_(id_);
  --counters().objects;
  counters().bytes -= bytes_;
}

void Object::note_allocation(std::size_t bytes) {
  if (glGetError() != GL_NO_ERROR) {  // What is beyond a driver's limits may be an invalid value.
    constexpr std::size_t mib = 1U << 20U;
    throw Error(fmt::format("the graphics device has no room for {} MiB more, with {} MiB in use",
                            (bytes + mib - 1) / mib, counters().bytes / mib));
  }
  bytes_ = bytes;
  counters().bytes += bytes;
}

Object make_vertex_array() {
  GLuint id = 0;
  glCreateVertexArrays(1, &id);
  return {id, [](GLuint array) { glDeleteVertexArrays(1, &array); }};
}

Object make_sampler() {
  GLuint id = 0;
  glCreateSamplers(1, &id);
  return {id, [](GLuint sampler) { glDeleteSamplers(1, &sampler); }};
}

}  // namespace gnomon::gpu
