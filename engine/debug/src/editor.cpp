#include "editor.hpp"

#include <imgui.h>

namespace gnomon::debug {

void Editor::notify(std::string text, bool error) {
  notice_ = {std::move(text), error, ImGui::GetTime() + (error ? 8 : 4)};
}

void Editor::set(const RenderSettings& settings) {
  RenderSettings before = renderer_.settings();
  if (settings == before || !attempt([&] { renderer_.set_settings(settings); })) return;
  before.view = settings.view;  // The debug view stays out of "Copy as C++".
  tuning_.note({}, typeid(RenderSettings), assignments_of(detail::described(before)),
               assignments_of(detail::described(settings)));
}

void Editor::set(Node node, const MaterialData& material) {
  const Material& own = node.get<Model>().material;
  const MaterialData before = own ? *own : MaterialData();
  if (before == material) return;
  if (!own) {
    edit<Model>(node, [](Model& model) {
      model.material = gnomon::material();
      return true;
    });
  }
  if (!attempt([&] { node.get<Model>().material.set(material); })) return;
  tuning_.note(node, typeid(MaterialData), assignments_of(detail::described(before)),
               assignments_of(detail::described(material)));
}

void Editor::edit(Node node, const std::type_info& type, detail::ComponentEditor editor,
                  const detail::DescribedChange& change) {
  Assignments before;
  Assignments after;
  const auto noting = [&](detail::Described component) {
    before = assignments_of(component);
    if (!change(component)) return false;
    detail::validate_ranges(component);
    after = assignments_of(component);
    return true;
  };
  if (attempt([&] { editor(node, nullptr, noting); }) && !after.empty()) {
    tuning_.note(node, type, before, after);
  }
}

}  // namespace gnomon::debug
