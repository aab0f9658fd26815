#pragma once

#include <imgui.h>

#include "gnomon/gpu/program.hpp"
#include "gnomon/gpu/vertex_array.hpp"
#include "gnomon/render/target.hpp"

namespace gnomon::debug {

/// An ImTextureID is an OpenGL texture's name, as in Dear ImGui's own OpenGL backend.
ImTextureID texture_id(gpu::Id texture);

/// Draws Dear ImGui's triangles.
class GuiPainter {
 public:
  GuiPainter();
  void paint(const ImDrawData& data, Target target);
  /// Replaces the texture of the font, whose pixels are RGBA bytes.
  ImTextureID set_font(const unsigned char* pixels, Size size);

 private:
  void upload(const ImDrawData& data);
  void begin(const ImDrawData& data, Target target) const;

  gpu::Context context_;  // First, since all that follows is made in it.
  gpu::Program program_;
  gpu::Texture font_;
  gpu::VertexArray vertex_array_;
  gpu::StreamBuffer vertex_buffer_{"panel vertices"};
  gpu::StreamBuffer index_buffer_{"panel indices"};
  std::vector<ImDrawVert> vertices_;
  std::vector<ImDrawIdx> indices_;
};

}  // namespace gnomon::debug
