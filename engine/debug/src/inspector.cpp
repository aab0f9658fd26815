#include "inspector.hpp"

#include <fmt/format.h>

#include "gnomon/document/fields.hpp"
#include "gnomon/io/model_file.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/clipping.hpp"
#include "gnomon/scene/decal.hpp"
#include "gnomon/scene/layers.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/outline.hpp"
#include "gnomon/scene/particles.hpp"
#include "gnomon/scene/scalar_colors.hpp"

#include "field_rows.hpp"
#include "widgets.hpp"

namespace gnomon::debug {
namespace {

void animator_rows(Editor& editor, Node node) {
  const auto& animator = node.get<Animator>();
  fact("Clips", std::to_string(animator.clips().size()));
  for (const ClipState& state : animator.states()) {
    fact("Playing", fmt::format("{}, {:.2f} of {:.2f} s, weight {:.2f}{}{}", state.clip->name,
                                state.time.count(), state.clip->duration().count(), state.weight,
                                state.layer > 0 ? fmt::format(", layer {}", state.layer) : "",
                                state.sync ? ", in step" : ""));
  }
  detail::Posing posing = detail::AnimatorAccess::posing(animator);
  if (!field_rows(detail::described(posing))) return;
  editor.attempt([&] {
    node.edit<Animator>([&](Animator& a) { detail::AnimatorAccess::set_posing(a, posing); });
  });
}

void particle_rows(Editor& editor, Node node) {
  fact("Alive", std::to_string(node.get<Particles>().alive()));
  ParticleOptions options = node.get<Particles>().options();
  ImGui::PushID("Particles");
  if (field_rows(detail::described(options))) {
    editor.attempt(
        [&] { node.edit<Particles>([&](Particles& all) { all.set_options(options); }); });
  }
  ImGui::PopID();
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
  component_section<Sprite>(editor, node, "Sprite");
  component_section<Decal>(editor, node, "Decal");
  component_section<ScalarColors>(editor, node, "Scalar colours");
  component_section<Clipping>(editor, node, "Clipping");
  if (node.has<Particles>() && section("Particles")) particle_rows(editor, node);
  component_section<Layers>(editor, node, "Layers");
  if (node.has<Animator>() && section("Animator")) animator_rows(editor, node);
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
