#pragma once

#include <imgui.h>

#include "gnomon/gpu/buffer.hpp"
#include "gnomon/gpu/program.hpp"
#include "gnomon/render/target.hpp"

namespace gnomon::debug {

/// An ImTextureID is an OpenGL texture's name, as in Dear ImGui's own OpenGL backend.
ImTextureID texture_id(GLuint texture);

/// Draws Dear ImGui's triangles.
class GuiPainter {
 public:
  GuiPainter();
  void paint(const ImDrawData& data, Target target);

 private:
  void upload(const ImDrawData& data);
  void set_state(const ImDrawData& data, Target target) const;

  gpu::Program program_;
  gpu::Object vertex_array_;
  gpu::StreamBuffer vertex_buffer_;
  gpu::StreamBuffer index_buffer_;
  std::vector<ImDrawVert> vertices_;
  std::vector<ImDrawIdx> indices_;
};

}  // namespace gnomon::debug
