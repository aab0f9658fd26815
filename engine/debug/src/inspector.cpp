#include "inspector.hpp"

#include <fmt/core.h>

#include "gnomon/document/fields.hpp"
#include "gnomon/io/model_file.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/layers.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/outline.hpp"

#include "field_rows.hpp"
#include "widgets.hpp"

namespace gnomon::debug {
namespace {

void animator_rows(const Animator& animator) {
  fact("Clips", std::to_string(animator.clips().size()));
  for (const ClipState& state : animator.states()) {
    fact("Playing", fmt::format("{}, {:.2f} of {:.2f} s, weight {:.2f}", state.clip->name,
                                state.time.count(), state.clip->duration().count(), state.weight));
  }
}

void variant_section(Editor& editor, Node copy) {
  const std::vector<std::string> names = copy.get<ModelInstance>().file().variants();
  if (names.empty() || !section("Variants")) return;
  std::vector<std::string_view> words(names.begin(), names.end());
  words.emplace_back("(none)");
  std::size_t index = std::ranges::find(names, variant_of(copy)) - names.begin();
  if (choice("Variant", index, words))
    editor.attempt([&] { set_variant(copy, index < names.size() ? names[index] : ""); });
}

void component_section(Editor& editor, Node node, const detail::ComponentType& type) {
  if (type.find(node) == nullptr || !section(type.name.c_str())) return;
  ImGui::PushID(type.name.c_str());
  editor.edit(node, *type.type, type.edit, [](detail::Described held) { return field_rows(held); });
  ImGui::PopID();
}

template <class T>
void component_section(Editor& editor, Node node, const char* title) {
  component_section(editor, node,
                    {.name = title,
                     .type = &typeid(T),
                     .find = [](Node owner) -> const void* { return owner.try_get<T>(); },
                     .edit = &detail::edit_described<T>});
}

}  // namespace

void show_inspector(Editor& editor) {
  const Node node = editor.selected();
  if (!node) return wrapped_text("Select a node above, or click a light in the picture.");
  wrapped_text(shown_name(node.path()), palette::text);
  component_section<Transform>(editor, node, "Transform");
  for (const auto& type : detail::registered_components()) component_section(editor, node, type);
  component_section<Light>(editor, node, "Light");
  component_section<Camera>(editor, node, "Camera");
  component_section<Outline>(editor, node, "Outline");
  component_section<Layers>(editor, node, "Layers");
  if (node.has<Animator>() && section("Animator")) animator_rows(node.get<Animator>());
  if (node.has<ModelInstance>()) variant_section(editor, node);
  component_section<Model>(editor, node, "Model");
  if (!node.has<Model>() || !section("Material")) return;
  const Material& handle = node.get<Model>().material;
  MaterialData material = handle ? *handle : MaterialData();
  ImGui::PushID("Material");
  if (field_rows(detail::described(material))) editor.set(node, material);
  ImGui::PopID();
}

}  // namespace gnomon::debug
