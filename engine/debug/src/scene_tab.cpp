#include "scene_tab.hpp"

#include <algorithm>
#include <cfloat>

#include <fmt/format.h>
#include <imgui_internal.h>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"

#include "widgets.hpp"

namespace gnomon::debug {
namespace {

std::string kind_of(Node node) {
  if (const auto* light = node.try_get<Light>()) {
    return detail::words_of(detail::described(*light), "type").at(static_cast<int>(light->type));
  }
  if (node.has<Camera>()) return "camera";
  return node.has<Model>() ? "model" : "";
}

}  // namespace

void SceneTab::show(Editor& editor, const Scene& scene) {
  std::erase_if(open_, [](Node node) { return !node; });
  const Node selected = editor.selected();
  const bool reveal = selected && std::exchange(revealed_, selected) != selected;
  if (reveal) open_way_to(selected);

  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##filter", fmt::format("Search {} nodes", scene.size()).c_str(),
                           filter_.data(), filter_.size());
  observe("Search");
  const std::vector<Row> rows = filter_[0] == 0 ? tree_rows(scene) : matching_rows(scene);

  const float line = ImGui::GetTextLineHeightWithSpacing();
  const float height = std::max(ImGui::GetContentRegionAvail().y * 0.32F, 4 * line);
  if (ImGui::BeginChild("tree", {0, height})) {
    if (reveal) {
      const auto place = std::ranges::find(rows, selected, &Row::node) - rows.begin();
      ImGui::SetScrollY(static_cast<float>(place) * line - height / 2);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), line);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        ImGui::PushID(i);
        show_row(editor, rows[i]);
        ImGui::PopID();
      }
    }
  }
  ImGui::EndChild();
  ImGui::Separator();
  if (ImGui::BeginChild("inspector")) show_inspector(editor);
  ImGui::EndChild();
}

bool SceneTab::is_open(Node node) const { return std::ranges::find(open_, node) != open_.end(); }

void SceneTab::open_way_to(Node node) {
  for (Node above = node.parent(); above; above = above.parent()) {
    if (!is_open(above)) open_.push_back(above);
  }
}

std::vector<SceneTab::Row> SceneTab::tree_rows(const Scene& scene) const {
  std::vector<Row> rows;
  std::vector<Row> pending{{scene.root(), -1}};
  while (!pending.empty()) {
    const Row row = pending.back();
    pending.pop_back();
    if (row.depth >= 0) rows.push_back(row);
    if (row.depth >= 0 && !is_open(row.node)) continue;
    const std::vector<Node> children = row.node.children();
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      pending.push_back({*child, row.depth + 1});
    }
  }
  return rows;
}

std::vector<SceneTab::Row> SceneTab::matching_rows(const Scene& scene) const {
  std::vector<Row> rows;
  for (const Node node : scene.nodes_with<Transform>()) {
    if (ImStristr(node.name().c_str(), nullptr, filter_.data(), nullptr)) rows.push_back({node});
  }
  return rows;
}

void SceneTab::show_row(Editor& editor, const Row& row) {
  constexpr int deepest_indent = 12;
  const bool leaf = filter_[0] != 0 || row.node.children().empty();
  const bool open = is_open(row.node);
  const bool selected = row.node == editor.selected();
  const ImGuiTreeNodeFlags flags =
      ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_OpenOnArrow |
      ImGuiTreeNodeFlags_OpenOnDoubleClick | ImGuiTreeNodeFlags_SpanFullWidth |
      (leaf ? ImGuiTreeNodeFlags_Leaf : 0) | (selected ? ImGuiTreeNodeFlags_Selected : 0);
  const float indent = std::min(row.depth, deepest_indent) * ImGui::GetStyle().IndentSpacing;
  ImGui::SetCursorPosX(indent);
  ImGui::SetNextItemOpen(open);
  ImGui::TreeNodeEx("##node", flags);
  observe(row.node.name());
  if (ImGui::IsItemToggledOpen()) {
    if (std::erase(open_, row.node) == 0) open_.push_back(row.node);
  } else if (ImGui::IsItemClicked()) {
    editor.select(revealed_ = row.node);
  }

  ImGui::SameLine(indent + ImGui::GetTreeNodeToLabelSpacing());
  text(shown_name(row.node.name()), selected ? palette::accent : palette::text);
  ImGui::SameLine(0, 10);
  text(kind_of(row.node), palette::faint);
}

}  // namespace gnomon::debug
