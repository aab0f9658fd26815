#include "gnomon/gpu/errors.hpp"

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <glad/gl.h>

#include "gnomon/core/error.hpp"

namespace gnomon::gpu {
namespace {

void GLAD_API_PTR abort_on_error(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                                 GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
  if (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) return;
  // These two are no misuse, and reach the caller as an Error.
  if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
  if (std::string_view(message).starts_with("GL_OUT_OF_MEMORY")) return;
  std::fprintf(stderr, "gnomon: OpenGL error: %s\n", message);
  std::abort();
}

}  // namespace

void abort_on_errors_if_asked() {
  const char* asked = std::getenv("GNOMON_GL_DEBUG");
  if (asked == nullptr || std::string_view(asked) != "1") return;
  glDebugMessageCallback(abort_on_error, nullptr);
  glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);  // So that a debugger stops in the faulty call.
}

void throw_if_memory_ran_out() {
  constexpr int kinds_of_error = 8;  // A driver may keep a flag for each.
  bool ran_out = false;
  for (int flag = 0; flag < kinds_of_error; ++flag) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) break;
    ran_out = ran_out || error == GL_OUT_OF_MEMORY;
  }
  if (ran_out) throw Error("the graphics device ran out of memory while drawing");
}

}  // namespace gnomon::gpu
