#pragma once

#include <deque>

#include <imgui.h>

#include "gnomon/platform/input.hpp"

#include "gui_keys.hpp"

namespace gnomon::debug {

/// Hands events to Dear ImGui, which sees only one state a frame. What it would miss, such as the
/// second half of a quick click, waits for the next frame, so the panel works at any frame rate.
class GuiInput {
 public:
  void feed(const Input& input, ImGuiIO& io);

 private:
  std::deque<InputEvent> waiting_;
  HeldKeys held_;
};

}  // namespace gnomon::debug
