#include "gnomon/gpu/vertex_array.hpp"

#include <bit>

#include "context_state.hpp"

namespace gnomon::gpu {
namespace {

GLenum gl_type(Scalar type) {
  constexpr std::array<GLenum, 4> types{GL_FLOAT, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT,
                                        GL_UNSIGNED_BYTE};
  return types.at(static_cast<std::size_t>(type));
}

Object create_vertex_array() {
  GLuint id = 0;
  glCreateVertexArrays(1, &id);
  return {id, [](GLuint array) { glDeleteVertexArrays(1, &array); }};
}

void bind_vertex_array(Id id) {
  if (std::exchange(context_state().vertex_array, id) != id) glBindVertexArray(id);
}

void note_draw(std::size_t triangles) {
  ContextState& state = context_state();
  ++state.counters.draw_calls;
  state.counters.triangles += triangles;
  state.unflushed_triangles += triangles;
  if (state.unflushed_triangles < state.capabilities.triangles_per_flush) return;
  state.unflushed_triangles = 0;
  glFlush();
}

}  // namespace

VertexArray::VertexArray() : Object(create_vertex_array()) {}

void VertexArray::enable(const Attribute& attribute) const {
  const auto offset = static_cast<GLuint>(attribute.offset);
  const GLenum type = gl_type(attribute.type);
  if (attribute.type == Scalar::u16 || attribute.type == Scalar::u32) {
    glVertexArrayAttribIFormat(id(), attribute.location, attribute.components, type, offset);
  } else {
    glVertexArrayAttribFormat(id(), attribute.location, attribute.components, type,
                              attribute.type == Scalar::unorm8 ? GL_TRUE : GL_FALSE, offset);
  }
  glVertexArrayAttribBinding(id(), attribute.location, attribute.binding);
  glEnableVertexArrayAttrib(id(), attribute.location);
}

void VertexArray::disable(int location) const { glDisableVertexArrayAttrib(id(), location); }

void VertexArray::set_buffer(int binding, const Buffer& buffer, std::size_t offset,
                             std::size_t stride) const {
  glVertexArrayVertexBuffer(id(), binding, buffer.id(), static_cast<GLintptr>(offset),
                            static_cast<GLsizei>(stride));
}

void VertexArray::set_per_instance(int binding, bool per_instance) const {
  glVertexArrayBindingDivisor(id(), binding, per_instance ? 1 : 0);
}

void VertexArray::set_indices(const Buffer& buffer) const {
  glVertexArrayElementBuffer(id(), buffer.id());
}

void VertexArray::draw(const Draw& draw) const {
  constexpr std::array<GLenum, 4> modes{GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_POINTS};
  const GLenum mode = modes.at(static_cast<std::size_t>(draw.primitive));
  const auto count = static_cast<GLsizei>(draw.count);
  const auto instances = static_cast<GLsizei>(draw.instances);
  const auto first_instance = static_cast<GLuint>(draw.first_instance);
  bind_vertex_array(id());
  if (!draw.index_type) {
    glDrawArraysInstancedBaseInstance(mode, static_cast<GLint>(draw.first), count, instances,
                                      first_instance);
  } else {
    const GLenum type = gl_type(*draw.index_type);
    const auto* offset =
        std::bit_cast<const void*>(draw.first * (type == GL_UNSIGNED_SHORT ? 2 : 4));
    glDrawElementsInstancedBaseVertexBaseInstance(mode, count, type, offset, instances,
                                                  draw.base_vertex, first_instance);
  }
  const std::size_t each = draw.primitive == Primitive::triangles        ? draw.count / 3
                           : draw.primitive == Primitive::triangle_strip ? draw.count - 2
                                                                         : 0;
  note_draw(each * draw.instances);
}

void VertexArray::draw_indirect(std::span<const IndirectDraw> draws, const Buffer& buffer,
                                std::size_t first) const {
  bind_vertex_array(id());
  if (std::exchange(context_state().indirect_buffer, buffer.id()) != buffer.id())
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer.id());
  glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT,
                              std::bit_cast<const void*>(first * sizeof(IndirectDraw)),
                              static_cast<GLsizei>(draws.size()), 0);
  std::size_t triangles = 0;
  for (const IndirectDraw& draw : draws) triangles += std::size_t{draw.count} / 3 * draw.instances;
  note_draw(triangles);
}

void VertexArray::draw_points(std::span<const IndexRun> runs) const {
  if (runs.empty()) return;
  std::vector<GLsizei> counts;
  std::vector<const void*> offsets;
  for (const IndexRun& run : runs) {
    counts.push_back(static_cast<GLsizei>(run.count));
    offsets.push_back(std::bit_cast<const void*>(run.first * sizeof(std::uint32_t)));
  }
  bind_vertex_array(id());
  glMultiDrawElements(GL_POINTS, counts.data(), GL_UNSIGNED_INT, offsets.data(),
                      static_cast<GLsizei>(runs.size()));
  ++counters().draw_calls;
}

void set_constant(int location, Vec4 value) { glVertexAttrib4fv(location, &value.x); }

void draw_screen(const PipelineState& state) {
  set_state(state);
  bind_vertex_array(context_state().no_vertices);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  ++counters().draw_calls;
}

}  // namespace gnomon::gpu
