#include "inspector.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "gnomon/scene/animator.hpp"

#include "widgets.hpp"

namespace gnomon::debug {
namespace {

/// Degrees about X, Y and Z for rotation_y × rotation_x × rotation_z.
Vec3 angles_of(Quat rotation) {
  const Mat3 m = glm::mat3_cast(rotation);
  const float level = std::hypot(m[2].x, m[2].z);
  const float x = std::atan2(-m[2].y, level);
  const bool locked = level < 1e-4F;  // Y and Z then turn about one axis.
  const float y = locked ? std::atan2(-m[0].z, m[0].x) : std::atan2(m[2].x, m[2].z);
  const float z = locked ? 0 : std::atan2(m[0].y, m[1].y);
  return glm::degrees(Vec3(x, y, z)) + 0.0F;  // The sum turns −0 into 0.
}

bool drag_three(const char* label, ImGuiDataType type, void* values, float speed,
                const char* format) {
  row(label);
  ImGui::PushID(label);
  const bool changed = ImGui::DragScalarN("", type, values, 3, speed, nullptr, nullptr, format,
                                          ImGuiSliderFlags_NoRoundToFormat);
  ImGui::PopID();
  observe(label);
  return changed;
}

void light_rows(Light& light, const DeviceInfo& device) {
  const bool placed = light.type == LightType::point || light.type == LightType::spot;
  choice("Type", light.type);
  check("Active", light.active);
  color("Colour", light.color);
  amount("Intensity", light.intensity, placed ? "%.4g cd" : "%.4g lx");
  if (placed) reach("Range", light.range, 10);
  if (light.type == LightType::spot) {
    if (slider("Inner cone", light.inner_cone, 0, 90)) {
      light.outer_cone = std::max(light.outer_cone, light.inner_cone);
    }
    if (slider("Outer cone", light.outer_cone, 0.5F, 90)) {
      light.inner_cone = std::min(light.inner_cone, light.outer_cone);
    }
  }
  if (light.type != LightType::headlight) light_shadow_rows(light, device);
}

void camera_rows(Camera& camera) {
  choice("Projection", camera.projection);
  if (camera.projection == Projection::perspective) {
    slider("Field of view", camera.field_of_view, 1, 150);
  } else {
    amount("Height", camera.height, "%.4g m");
  }
  amount("Near plane", camera.near_plane, "%.4g m");
  reach("Far plane", camera.far_plane, std::max(1000.0F, camera.near_plane * 2));
}

void model_rows(Editor& editor, Node node) {
  Model model = node.get<Model>();
  if (model.mesh) {
    const MeshData& mesh = *model.mesh;
    const std::size_t corners = mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size();
    fact("Vertices", std::to_string(mesh.positions.size()));
    if (mesh.topology == Topology::triangles) fact("Triangles", std::to_string(corners / 3));
  }
  bool changed = check("Visible", model.visible);
  changed |= check("Casts shadows", model.casts_shadows);
  changed |= check("Receives them", model.receives_shadows);
  if (changed) editor.set(node, model);
}

void material_rows(MaterialData& material) {
  color("Colour", material.color, true);
  slider("Metallic", material.metallic, 0, 1);
  slider("Roughness", material.roughness, 0, 1);
  color("Emissive", material.emissive);
  amount("Its strength", material.emissive_strength, "%.4g nits");
  choice("Alpha", material.alpha_mode);
  if (material.alpha_mode == AlphaMode::cut_out) slider("Cut-off", material.alpha_cutoff, 0, 1);
  check("Double-sided", material.double_sided);
  check("Unlit", material.unlit);

  const auto map_row = [](const char* label, const TextureMap& map) {
    if (!map.texture) return false;
    const Size size = map.texture->image.size;
    fact(label, size.empty() ? "live" : fmt::format("{} × {}", size.width, size.height));
    return true;
  };
  map_row("Colour map", material.color_map);
  map_row("Roughness map", material.metallic_roughness_map);
  map_row("Emissive map", material.emissive_map);
  if (map_row("Normal map", material.normal_map)) slider("Relief", material.normal_scale, 0, 4);
  if (map_row("Occlusion map", material.occlusion_map)) {
    slider("Occlusion", material.occlusion_strength, 0, 1);
  }
}

void animator_rows(const Animator& animator) {
  fact("Clips", std::to_string(animator.clips().size()));
  for (const ClipState& state : animator.states()) {
    fact("Playing", fmt::format("{}, {:.2f} of {:.2f} s, weight {:.2f}", state.clip->name,
                                state.time.count(), state.clip->duration().count(), state.weight));
  }
}

/// Shows `rows` for a copy of the component, if the node has one, and writes changes back.
template <class Component, class Rows>
void component_section(Editor& editor, Node node, const char* title, Rows&& rows) {
  if (!node.has<Component>() || !section(title)) return;
  ImGui::PushID(title);
  Component component = node.get<Component>();
  rows(component);
  editor.set(node, component);
  ImGui::PopID();
}

}  // namespace

std::vector<int> shadow_resolutions(const DeviceInfo& device) {
  std::vector<int> sides;
  const int largest = std::min(8192, device.max_texture_size);
  for (int side = 128; side <= largest; side *= 2) sides.push_back(side);
  return sides;
}

void light_shadow_rows(Light& light, const DeviceInfo& device) {
  check("Casts shadows", light.casts_shadows);
  if (!light.casts_shadows) return;
  log_slider("Bias", light.bias, 0, 100, "%.2f");
  hint("Scales the automatic offset towards the light. 0 shows acne; too much detaches shadows.");
  log_slider("Normal bias", light.normal_bias, 0, 100, "%.2f");
  hint("Scales the automatic offset off the surface.");
  number_combo("Own resolution", light.shadow_resolution, shadow_resolutions(device), "as all");
  if (light.type == LightType::directional) {
    number_combo("Own cascades", light.cascades, std::array{1, 2, 3, 4, 5, 6, 7, 8}, "as all");
    slider("Angular radius", light.angular_radius, 0, 10);
  } else {
    amount("Radius", light.radius, "%.3g m");
  }
  hint("The light's size, which soft shadows follow.");
}

void Inspector::transform_rows(Transform& transform) {
  const double step = std::clamp(glm::length(transform.position) * 0.002, 0.001, 1.0);
  drag_three("Position", ImGuiDataType_Double, &transform.position.x, step, "%.3f");
  if (transform.rotation != angles_rotation_) angles_ = angles_of(transform.rotation);
  if (drag_three("Rotation", ImGuiDataType_Float, &angles_.x, 0.5F, "%.1f°")) {
    transform.rotation = rotation_y(degrees(angles_.y)) * rotation_x(degrees(angles_.x)) *
                         rotation_z(degrees(angles_.z));
  }
  angles_rotation_ = transform.rotation;
  drag_three("Scale", ImGuiDataType_Float, &transform.scale.x, 0.005F, "%.3f");
}

void Inspector::show(Editor& editor) {
  const Node node = editor.selected();
  if (!node) {
    wrapped_text("Select a node above, or click a light in the picture.");
    return;
  }
  wrapped_text(shown_name(node.path()), palette::text);
  const DeviceInfo& device = editor.renderer().device();
  component_section<Transform>(editor, node, "Transform", [&](Transform& t) { transform_rows(t); });
  component_section<Light>(editor, node, "Light", [&](Light& l) { light_rows(l, device); });
  component_section<Camera>(editor, node, "Camera", camera_rows);
  if (node.has<Animator>() && section("Animator")) animator_rows(node.get<Animator>());
  if (!node.has<Model>()) return;

  ImGui::PushID("Model");
  if (section("Model")) model_rows(editor, node);
  if (section("Material")) {
    const Material& handle = node.get<Model>().material;
    MaterialData material = handle ? *handle : MaterialData();
    material_rows(material);
    editor.set(node, material);
  }
  ImGui::PopID();
}

}  // namespace gnomon::debug
