#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <glad/gl.h>
#include <gtest/gtest.h>

namespace gnomon::test {

/// While it lives, fails the test if a draw call reads an index or a vertex beyond its buffer.
/// Drivers report no such read.
class DrawAudit {
 public:
  DrawAudit() { swap_calls(); }
  DrawAudit(const DrawAudit&) = delete;
  DrawAudit& operator=(const DrawAudit&) = delete;
  ~DrawAudit() { swap_calls(); }

  static inline int calls = 0;

 private:
  static void swap_calls() {
    std::swap(glDrawArrays, arrays);
    std::swap(glDrawArraysInstancedBaseInstance, instanced);
    std::swap(glDrawElementsInstancedBaseVertexBaseInstance, indexed);
    std::swap(glMultiDrawElementsIndirect, indirect);
  }

  static GLint64 size_of(GLint64 buffer) {
    GLint64 size = 0;
    if (buffer != 0) glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &size);
    return size;
  }

  static void check_attributes(GLint64 vertices, GLint64 instances) {
    ++calls;
    for (GLuint location = 0; location < 16; ++location) {
      const auto attribute = [&](GLenum name) {
        GLint value = 0;
        glGetVertexAttribiv(location, name, &value);
        return value;
      };
      const auto binding = [&](GLenum name) {
        GLint64 value = 0;
        glGetInteger64i_v(name, attribute(GL_VERTEX_ATTRIB_BINDING), &value);
        return value;
      };
      if (attribute(GL_VERTEX_ATTRIB_ARRAY_ENABLED) == 0) continue;
      const GLint64 items = binding(GL_VERTEX_BINDING_DIVISOR) == 0 ? vertices : instances;
      const GLint64 width = attribute(GL_VERTEX_ATTRIB_ARRAY_TYPE) == GL_UNSIGNED_SHORT ? 2 : 4;
      const GLint64 end = binding(GL_VERTEX_BINDING_OFFSET) +
                          (items - 1) * binding(GL_VERTEX_BINDING_STRIDE) +
                          attribute(GL_VERTEX_ATTRIB_RELATIVE_OFFSET) +
                          width * attribute(GL_VERTEX_ATTRIB_ARRAY_SIZE);
      EXPECT_LE(end, size_of(binding(GL_VERTEX_BINDING_BUFFER))) << "attribute " << location;
    }
  }

  /// Reading beyond the buffer is an OpenGL error.
  template <class Index>
  static GLint64 vertices_used(GLsizei count, const void* offset) {
    GLint buffer = 0;
    glGetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &buffer);
    std::vector<Index> indices(count);
    glGetNamedBufferSubData(buffer, std::bit_cast<GLintptr>(offset), count * sizeof(Index),
                            indices.data());
    return indices.empty() ? 0 : GLint64{std::ranges::max(indices)} + 1;
  }

  static void audit_arrays(GLenum mode, GLint first, GLsizei count) {
    check_attributes(first + count, 1);
    arrays(mode, first, count);
  }
  static void audit_instanced(GLenum mode, GLint first, GLsizei count, GLsizei copies,
                              GLuint first_copy) {
    check_attributes(first + count, first_copy + copies);
    instanced(mode, first, count, copies, first_copy);
  }
  static void audit_indexed(GLenum mode, GLsizei count, GLenum type, const void* offset,
                            GLsizei copies, GLint base, GLuint first_copy) {
    check_attributes(
        base + (type == GL_UNSIGNED_SHORT ? vertices_used<std::uint16_t>(count, offset)
                                          : vertices_used<std::uint32_t>(count, offset)),
        first_copy + copies);
    indexed(mode, count, type, offset, copies, base, first_copy);
  }
  static void audit_indirect(GLenum mode, GLenum type, const void* offset, GLsizei draws,
                             GLsizei stride) {
    std::vector<std::array<GLint, 5>> commands(draws);
    glGetBufferSubData(GL_DRAW_INDIRECT_BUFFER, std::bit_cast<GLintptr>(offset),
                       draws * sizeof(commands[0]), commands.data());
    for (const auto& [count, copies, first, base, first_copy] : commands) {
      const auto* indices = std::bit_cast<const void*>(first * sizeof(std::uint16_t));
      check_attributes(base + vertices_used<std::uint16_t>(count, indices), first_copy + copies);
    }
    indirect(mode, type, offset, draws, stride);
  }

  // While they are swapped, each holds the driver's function.
  static inline PFNGLDRAWARRAYSPROC arrays = audit_arrays;
  static inline PFNGLDRAWARRAYSINSTANCEDBASEINSTANCEPROC instanced = audit_instanced;
  static inline PFNGLDRAWELEMENTSINSTANCEDBASEVERTEXBASEINSTANCEPROC indexed = audit_indexed;
  static inline PFNGLMULTIDRAWELEMENTSINDIRECTPROC indirect = audit_indirect;
};

}  // namespace gnomon::test
