#include "gui_painter.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

#include "gnomon/gpu/framebuffer.hpp"

namespace gnomon::debug {

ImTextureID texture_id(GLuint texture) {
  return std::bit_cast<ImTextureID>(std::uintptr_t{texture});
}

GuiPainter::GuiPainter()
    : program_({.vertex = "debug/panel.vert.glsl", .fragment = "debug/panel.frag.glsl"}),
      vertex_array_(gpu::make_vertex_array()) {
  const GLuint array = vertex_array_.id();
  glVertexArrayAttribFormat(array, 0, 2, GL_FLOAT, GL_FALSE, offsetof(ImDrawVert, pos));
  glVertexArrayAttribFormat(array, 1, 2, GL_FLOAT, GL_FALSE, offsetof(ImDrawVert, uv));
  glVertexArrayAttribFormat(array, 2, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(ImDrawVert, col));
  for (const GLuint attribute : {0, 1, 2}) {
    glVertexArrayAttribBinding(array, attribute, 0);
    glEnableVertexArrayAttrib(array, attribute);
  }
}

void GuiPainter::paint(const ImDrawData& data, Target target) {
  if (data.TotalIdxCount == 0 || target.size.empty()) return;
  upload(data);
  set_state(data, target);

  constexpr GLenum index_type = sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
  const float scale = data.FramebufferScale.x;
  int first_vertex = 0;
  std::uintptr_t first_index = 0;
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      if (command.UserCallback != nullptr) {
        if (command.UserCallback != ImDrawCallback_ResetRenderState) {  // NOLINT(*-int-to-ptr)
          command.UserCallback(list, &command);
        }
        set_state(data, target);
        continue;
      }
      const ImVec4 clip = command.ClipRect;
      if (clip.z <= clip.x || clip.w <= clip.y) continue;
      glScissor(clip.x * scale, target.size.height - clip.w * scale, (clip.z - clip.x) * scale,
                (clip.w - clip.y) * scale);
      glBindTextureUnit(0, std::bit_cast<std::uintptr_t>(command.GetTexID()));
      const std::uintptr_t offset = (first_index + command.IdxOffset) * sizeof(ImDrawIdx);
      glDrawElementsBaseVertex(GL_TRIANGLES, command.ElemCount, index_type,
                               std::bit_cast<const void*>(offset),
                               first_vertex + command.VtxOffset);
    }
    first_vertex += list->VtxBuffer.Size;
    first_index += list->IdxBuffer.Size;
  }
  gpu::reset_state();
}

void GuiPainter::upload(const ImDrawData& data) {
  vertices_.clear();
  indices_.clear();
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
    vertices_.insert(vertices_.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
    indices_.insert(indices_.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
  }
  vertex_buffer_.assign(gpu::bytes_of(vertices_));
  index_buffer_.assign(gpu::bytes_of(indices_));
  glVertexArrayVertexBuffer(vertex_array_.id(), 0, vertex_buffer_.id(), 0, sizeof(ImDrawVert));
  glVertexArrayElementBuffer(vertex_array_.id(), index_buffer_.id());
}

void GuiPainter::set_state(const ImDrawData& data, Target target) const {
  gpu::reset_state();
  gpu::bind_framebuffer(target.framebuffer, target.size);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_SCISSOR_TEST);
  glBindSampler(0, 0);
  glBindVertexArray(vertex_array_.id());
  program_.use();
  glUniform2f(0, data.DisplaySize.x, data.DisplaySize.y);
}

}  // namespace gnomon::debug
