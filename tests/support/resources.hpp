#pragma once

#include <algorithm>
#include <cstddef>

#include <glad/gl.h>
#include <malloc.h>

// What a process holds, by counts that the engine does not keep itself.
namespace gnomon::test {

/// Allocated and not yet freed, on all threads. 0 under a sanitizer.
inline std::size_t heap_bytes() {
#ifdef _WIN32
  std::size_t bytes = 0;
  for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;) {
    if (block._useflag == _USEDENTRY) bytes += block._size;
  }
  return bytes;
#else
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#endif
}

/// In the current context.
inline int objects_known_to_gl() {
  // A driver either counts names upwards, or hands out the lowest that is free.
  constexpr GLuint reused_names = 4096;
  int count = 0;
  const auto count_up_to = [&](GLuint newest, auto exists) {
    for (GLuint id = 1; id < std::max(newest, reused_names); ++id) count += exists(id);
  };
  const auto count_kind = [&](auto generate, auto destroy, auto exists) {
    GLuint newest = 0;
    generate(1, &newest);
    destroy(1, &newest);
    count_up_to(newest, exists);
  };
  count_kind(glGenTextures, glDeleteTextures, glIsTexture);
  count_kind(glGenBuffers, glDeleteBuffers, glIsBuffer);
  count_kind(glGenFramebuffers, glDeleteFramebuffers, glIsFramebuffer);
  count_kind(glGenVertexArrays, glDeleteVertexArrays, glIsVertexArray);
  count_kind(glGenSamplers, glDeleteSamplers, glIsSampler);
  const GLuint newest = glCreateProgram();
  glDeleteProgram(newest);
  count_up_to(newest, glIsProgram);
  count_up_to(newest, glIsShader);
  return count;
}

}  // namespace gnomon::test
