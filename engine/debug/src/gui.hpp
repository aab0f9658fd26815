#pragma once

#include <memory>

#include "gnomon/platform/frame.hpp"

#include "gui_input.hpp"
#include "gui_painter.hpp"

namespace gnomon::debug {

/// A Dear ImGui context on the engine's own input and OpenGL objects. So it needs no window, and
/// works in any kind of one.
class Gui {
 public:
  Gui();

  /// Takes from `input` what Dear ImGui wants.
  void begin_frame(Input& input, const Frame& frame);
  void end_frame(Target target);

 private:
  void make_font(float scale);

  std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context_;
  GuiInput input_;
  GuiPainter painter_;
  float font_scale_ = 0;
};

}  // namespace gnomon::debug
