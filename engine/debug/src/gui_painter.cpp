#include "gui_painter.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

#include "gnomon/gpu/framebuffer.hpp"

namespace gnomon::debug {
namespace {

/// `CmdLists` is a pointer or a vector, by Dear ImGui's version. It must not be empty.
std::span<ImDrawList* const> lists_of(const ImDrawData& data) {
  return {&data.CmdLists[0], static_cast<std::size_t>(data.CmdListsCount)};
}

}  // namespace

ImTextureID texture_id(gpu::Id texture) {
  return std::bit_cast<ImTextureID>(std::uintptr_t{texture});
}

GuiPainter::GuiPainter()
    : program_({.vertex = "debug/panel.vert.glsl", .fragment = "debug/panel.frag.glsl"}) {
  vertex_array_.enable({0, 0, 2, gpu::Scalar::f32, offsetof(ImDrawVert, pos)});
  vertex_array_.enable({1, 0, 2, gpu::Scalar::f32, offsetof(ImDrawVert, uv)});
  vertex_array_.enable({2, 0, 4, gpu::Scalar::unorm8, offsetof(ImDrawVert, col)});
}

ImTextureID GuiPainter::set_font(const unsigned char* pixels, Size size) {
  const gpu::Context::Drawing drawing(context_);
  font_ = gpu::Texture({.size = size, .linear = true}, "panel font");
  font_.upload(pixels);
  return texture_id(font_.id());
}

void GuiPainter::paint(const ImDrawData& data, Target target) {
  if (data.TotalIdxCount == 0 || target.size.empty()) return;
  std::optional<gpu::Context::Drawing> drawing(std::in_place, context_);
  upload(data);
  begin(data, target);

  constexpr gpu::Scalar index_type = sizeof(ImDrawIdx) == 2 ? gpu::Scalar::u16 : gpu::Scalar::u32;
  const float scale = data.FramebufferScale.x;
  int first_vertex = 0;
  std::uintptr_t first_index = 0;
  for (const ImDrawList* list : lists_of(data)) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      if (command.UserCallback != nullptr) {
        if (command.UserCallback != ImDrawCallback_ResetRenderState) {  // NOLINT(*-int-to-ptr)
          command.UserCallback(list, &command);
        }
        drawing.emplace(context_);
        begin(data, target);
        continue;
      }
      const ImVec4 clip = command.ClipRect;
      if (clip.z <= clip.x || clip.w <= clip.y) continue;
      gpu::set_scissor({glm::ivec2(clip.x * scale, target.size.height - clip.w * scale),
                        {static_cast<int>((clip.z - clip.x) * scale),
                         static_cast<int>((clip.w - clip.y) * scale)}});
      gpu::bind_texture(0, std::bit_cast<std::uintptr_t>(command.GetTexID()));
      vertex_array_.draw({.first = first_index + command.IdxOffset,
                          .count = command.ElemCount,
                          .index_type = index_type,
                          .base_vertex = static_cast<int>(first_vertex + command.VtxOffset)});
    }
    first_vertex += list->VtxBuffer.Size;
    first_index += list->IdxBuffer.Size;
  }
}

void GuiPainter::upload(const ImDrawData& data) {
  vertices_.clear();
  indices_.clear();
  for (const ImDrawList* list : lists_of(data)) {
    vertices_.insert(vertices_.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
    indices_.insert(indices_.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
  }
  vertex_buffer_.assign(gpu::bytes_of(vertices_));
  index_buffer_.assign(gpu::bytes_of(indices_));
  vertex_array_.set_buffer(0, vertex_buffer_.buffer(), 0, sizeof(ImDrawVert));
  vertex_array_.set_indices(index_buffer_.buffer());
}

void GuiPainter::begin(const ImDrawData& data, Target target) const {
  gpu::begin_pass({target.framebuffer, target.size});
  gpu::set_state({.blend = gpu::Blend::over});
  program_.use().set("display_size", Vec2(data.DisplaySize.x, data.DisplaySize.y));
}

}  // namespace gnomon::debug
