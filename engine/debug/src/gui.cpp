#include "gui.hpp"

#include <algorithm>

#include "theme.hpp"

namespace gnomon::debug {

Gui::Gui() : context_(ImGui::CreateContext(), &ImGui::DestroyContext) {
  ImGui::SetCurrentContext(context_.get());
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasMouseCursors;
  io.ConfigDragClickToInputText = true;
  map_keys_and_clipboard(io);
  apply_theme(ImGui::GetStyle());
}

void Gui::begin_frame(Input& input, const Frame& frame) {
  ImGui::SetCurrentContext(context_.get());
  if (frame.scale != font_scale_) make_font(frame.scale);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {frame.logical_size().x, frame.logical_size().y};
  io.DisplayFramebufferScale = {frame.scale, frame.scale};
  // A long frame must not turn a tap on a key into a repeat.
  io.DeltaTime = std::clamp<float>(frame.real_delta.count(), 1e-4F, 0.1F);
  input_.feed(input, io);
  ImGui::NewFrame();
  if (io.WantCaptureMouse) input.take_pointer();
  if (io.WantCaptureKeyboard) input.take_keyboard();
}

void Gui::end_frame(Target target) {
  ImGui::SetCurrentContext(context_.get());
  ImGui::Render();
  painter_.paint(*ImGui::GetDrawData(), target);
}

void Gui::make_font(float scale) {
  ImGuiIO& io = ImGui::GetIO();
  load_font(io, scale);
  unsigned char* pixels = nullptr;
  Size size;
  io.Fonts->GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
  io.Fonts->SetTexID(painter_.set_font(pixels, size));
  io.Fonts->ClearTexData();
  font_scale_ = scale;
}

}  // namespace gnomon::debug
