#include "shadows_tab.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "field_rows.hpp"
#include "gui_painter.hpp"
#include "widgets.hpp"

namespace gnomon::debug {
namespace {

using experimental::ShadowMapInfo;

/// The selected light; else the first that casts, a directional one if possible; else the first.
Node light_to_show(Node selected, const std::vector<Node>& lights) {
  if (selected && selected.has<Light>()) return selected;
  const auto interest = [](Node node) {
    const auto& light = node.get<Light>();
    if (!light.active || !light.casts_shadows) return 0;
    return light.type == LightType::directional ? 2 : 1;
  };
  return lights.empty() ? Node() : *std::ranges::max_element(lights, {}, interest);
}

/// Where the cascades of the first light that has `count` of them end, as fractions.
std::vector<float> present_splits(const Renderer& renderer, int count) {
  std::vector<float> ends;
  for (const ShadowMapInfo& map : experimental::shadow_maps(renderer)) {
    if (map.index == 0) ends.clear();
    if (ends.empty() || map.to > ends.back()) ends.push_back(map.to);
    if (std::ssize(ends) == count) break;
  }
  std::vector<float> splits(count - 1);
  for (int i = 0; i < count - 1; ++i) {
    splits[i] = std::ssize(ends) == count ? ends[i] / ends.back() : (i + 1.0F) / count;
  }
  return splits;
}

void split_rows(ShadowSettings& shadows, const Renderer& renderer) {
  bool manual = !shadows.splits.empty();
  if (shadows.cascades > 1 && check("Manual splits", manual)) {
    shadows.splits = manual ? present_splits(renderer, shadows.cascades) : std::vector<float>();
  }
  constexpr float gap = 0.001F;
  std::vector<float>& splits = shadows.splits;
  for (std::size_t i = 0; i < splits.size(); ++i) {
    double split = splits[i];
    if (!slider(fmt::format("Split {}", i + 1).c_str(), split, gap, 1, "%.3f", true)) continue;
    const float least = (i > 0 ? splits[i - 1] : 0) + gap;
    const float most = (i + 1 < splits.size() ? splits[i + 1] : 1) - gap;
    splits[i] = std::min(std::max(static_cast<float>(split), least), most);
  }
}

void settings_rows(ShadowSettings& shadows, const Renderer& renderer) {
  const int cascades = shadows.cascades;
  field_rows(detail::described(shadows));
  if (shadows.cascades != cascades) shadows.splits.clear();
  if (shadows.cascades <= max_cascades) split_rows(shadows, renderer);
}

void view_rows(RenderSettings& settings, GizmoOptions& gizmos, bool& outside) {
  row("Cascades as");
  bool tinted = settings.view == View::cascades;
  if (toggle_button("colours", tinted)) settings.view = tinted ? View::cascades : View::lit;
  ImGui::SameLine(0, 2);
  toggle_button("boxes", gizmos.cascades);
  ImGui::SameLine(0, 2);
  if (toggle_button("frozen", outside)) gizmos.cascades = outside;
  hint("Holds the cascades still, and looks at them from outside. Drag to turn; scroll to zoom.");
  row("Lights as");
  toggle_button("markers", gizmos.lights);
  ImGui::SameLine(0, 2);
  if (toggle_button("ranges, cones", gizmos.all_reaches)) gizmos.lights = true;
}

void light_chooser(Editor& editor, const std::vector<Node>& lights, Node shown) {
  row("Light");
  const std::string preview(shown_name(shown.path()));
  if (!ImGui::BeginCombo("##light", preview.c_str(), ImGuiComboFlags_HeightLarge)) return;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lights.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      if (list_entry(i, shown_name(lights[i].path()), lights[i] == shown)) editor.select(lights[i]);
    }
  }
  ImGui::EndCombo();
}

void map_table_row(const ShadowMapInfo& map, bool cascade) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  text(std::to_string(map.index + 1),
       cascade ? experimental::cascade_colors.at(map.index) : palette::text);
  ImGui::TableNextColumn();
  text(fmt::format("{} – {}", length_text(map.from), length_text(map.to)));
  ImGui::TableNextColumn();
  text(length_text(map.texel_size));
  ImGui::TableNextColumn();
  text(std::to_string(map.resolution), map.redrawn ? palette::accent : palette::text);
}

}  // namespace

void ShadowsTab::show(Editor& editor, const Scene& scene, GizmoOptions& gizmos, bool& outside) {
  RenderSettings settings = editor.renderer().settings();
  if (settings.pipeline == Pipeline::forward) {
    wrapped_text("The forward pipeline draws no shadows.", palette::accent);
  }
  view_rows(settings, gizmos, outside);
  if (section("All lights")) settings_rows(settings.shadows, editor.renderer());

  const std::vector<Node> lights = scene.nodes_with<Light>();
  const Node light = light_to_show(editor.selected(), lights);
  if (light && section("One light")) light_rows(editor, lights, light);
  if (light && section("Its maps")) map_rows(editor, light);
  editor.set(settings);  // Last, since the maps are those of the old settings.
}

void ShadowsTab::light_rows(Editor& editor, const std::vector<Node>& lights, Node light) {
  light_chooser(editor, lights, light);
  const Light before = light.get<Light>();
  ImGui::PushID("light");
  editor.edit<Light>(light,
                     [](Light& own) { return field_rows(detail::described(own), "shadow"); });
  ImGui::PopID();
  if (lights.size() > 1) check("Bias for all", all_lights_);

  const Light after = light.get<Light>();
  if (!all_lights_ || (after.bias == before.bias && after.normal_bias == before.normal_bias))
    return;
  for (const Node node : lights) {
    editor.edit<Light>(node, [&](Light& other) {
      other.bias = after.bias;
      other.normal_bias = after.normal_bias;
      return true;
    });
  }
}

void ShadowsTab::map_rows(Editor& editor, Node light) {
  const std::vector<ShadowMapInfo> all = experimental::shadow_maps(editor.renderer());
  std::vector<std::size_t> own;
  for (std::size_t map = 0; map < all.size(); ++map) {
    if (all[map].light == light && own.size() < thumbnails_.size()) own.push_back(map);
  }
  if (own.empty()) {
    wrapped_text("None: it casts no shadow into the view, or the budget ran out.");
    return;
  }

  constexpr std::size_t per_row = 4;
  const float side = (ImGui::GetContentRegionAvail().x - 4 * (per_row - 1)) / per_row;
  for (std::size_t slot = 0; slot < own.size(); ++slot) {
    if (slot % per_row != 0) ImGui::SameLine(0, 4);
    thumbnail(editor.renderer(), own[slot], slot, side);
  }

  const bool cascades = light.get<Light>().type == LightType::directional;
  if (!ImGui::BeginTable("maps", 4, ImGuiTableFlags_SizingStretchProp)) return;
  for (const char* title : {"", "Range", cascades ? "Texel" : "At 1 m", "Size"}) {
    ImGui::TableNextColumn();
    text(title, palette::faint);
  }
  for (const std::size_t map : own) map_table_row(all[map], cascades);
  ImGui::EndTable();
}

/// A shadow map's thumbnail, which is enlarged while the pointer is on it.
void ShadowsTab::thumbnail(Renderer& renderer, std::size_t map, std::size_t slot, float side) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 far_corner(corner.x + side, corner.y + side);
  ImGui::Dummy({side, side});
  observe("Shadow map");
  if (!ImGui::IsItemVisible()) return;

  const bool large = ImGui::IsItemHovered();
  const float shown = large ? std::min(512.0F, ImGui::GetIO().DisplaySize.y - 40) : side;
  const int pixels =
      std::max(1, static_cast<int>(shown * ImGui::GetIO().DisplayFramebufferScale.x));
  std::optional<RenderTexture>& picture = thumbnails_[slot];
  if (!picture || picture->size().width != pixels) picture.emplace(Size{pixels, pixels});
  experimental::draw_shadow_map(renderer, map, renderer.target(*picture));

  ImTextureID texture = texture_id(renderer.gl_texture(*picture));
  ImGui::GetWindowDrawList()->AddImage(texture, corner, far_corner, {0, 1}, {1, 0});
  if (!large) return;
  ImGui::BeginTooltip();
  ImGui::Image(texture, {shown, shown}, {0, 1}, {1, 0});
  ImGui::EndTooltip();
}

}  // namespace gnomon::debug
