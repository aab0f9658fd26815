#include "editor.hpp"

#include <imgui.h>

namespace gnomon::debug {

void Editor::notify(std::string text, bool error) {
  notice_ = {std::move(text), error, ImGui::GetTime() + (error ? 8 : 4)};
}

void Editor::set(const RenderSettings& settings) {
  if (settings == renderer_.settings()) return;
  const RenderSettings before = renderer_.settings();
  if (attempt([&] { renderer_.set_settings(settings); })) tuning_.note(before, settings);
}

void Editor::set(Node node, const Model& model) {
  tuning_.note(node, node.get<Model>(), model);
  node.set(model);
}

void Editor::set(Node node, const MaterialData& material) {
  Model model = node.get<Model>();
  const MaterialData before = model.material ? *model.material : MaterialData();
  if (before == material) return;
  if (!model.material) {
    model.material = gnomon::material();
    set(node, model);
  }
  if (attempt([&] { model.material.set(material); })) tuning_.note(node, before, material);
}

}  // namespace gnomon::debug
