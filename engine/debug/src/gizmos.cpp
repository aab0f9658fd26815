#include "gizmos.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/render/shadow_inspection.hpp"
#include "gnomon/scene/bounds.hpp"

#include "line_pen.hpp"
#include "theme.hpp"

namespace gnomon::debug {
namespace {

constexpr float marker_radius = 4;

ImU32 tint_of(const Light& light, float alpha) {
  if (!light.active) return gui_color(palette::faint, alpha);
  const float peak = std::max({light.color.r, light.color.g, light.color.b, 1e-6F});
  const Rgba8 c = to_rgba8({light.color.r / peak, light.color.g / peak, light.color.b / peak});
  return IM_COL32(c.r, c.g, c.b, static_cast<int>(alpha * 255));
}

void draw_reach(const LinePen& pen, Node node, ImU32 color) {
  const auto& light = node.get<Light>();
  const DVec3 at = node.world().position;
  const glm::dmat3 axes = glm::mat3_cast(node.world().rotation());
  const double handy_length =
      90 * pen.pixel_length(at);  // The length at which infinite ranges are drawn.
  const bool limited = std::isfinite(light.range);

  if (light.type == LightType::point && limited) {
    const glm::dmat3 radii = axes * double{light.range};
    for (int axis = 0; axis < 3; ++axis) pen.circle(at, radii[axis], radii[(axis + 1) % 3], color);
  } else if (light.type == LightType::spot) {
    const double length = limited ? light.range : 2 * handy_length;
    for (const Angle cone : {light.inner_cone, light.outer_cone}) {
      const DVec3 center = at + axes[2] * (length * std::cos(cone.radians()));
      const glm::dmat3 radii = axes * (length * std::sin(cone.radians()));
      pen.circle(center, radii[0], radii[1], color);
      if (cone != light.outer_cone) continue;
      for (const DVec3 side : {radii[0], -radii[0], radii[1], -radii[1]}) {
        pen.line(at, center + side, color);
      }
    }
  } else if (light.type == LightType::directional) {
    const glm::dmat3 arrow = axes * handy_length;
    pen.line(at, at + arrow[2], color);
    for (const DVec3 side : {arrow[0], -arrow[0], arrow[1], -arrow[1]}) {
      pen.line(at + arrow[2], at + arrow[2] * 0.8 + side * 0.07, color);
    }
  }
}

void draw_lights(Editor& editor, const Scene& scene, const LinePen& pen, bool all_reaches) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImGuiIO& io = ImGui::GetIO();
  Node pointed;
  for (const Node node : scene.nodes_with<Light>()) {
    const auto& light = node.get<Light>();
    if (light.type == LightType::headlight) continue;
    if (all_reaches) draw_reach(pen, node, tint_of(light, 0.45F));
    const std::optional<ImVec2> at = pen.project(node.world().position);
    if (!at) continue;
    const bool near = std::hypot(at->x - io.MousePos.x, at->y - io.MousePos.y) < 2 * marker_radius;
    const bool hovered = near && !io.WantCaptureMouse;
    if (hovered) pointed = node;
    const float radius = hovered ? marker_radius * 1.6F : marker_radius;
    list.AddCircleFilled(*at, radius + 1.5F, gui_color(palette::background, 0.8F), 12);
    list.AddCircleFilled(*at, radius, tint_of(light, 1), 12);
  }
  if (!pointed) return;
  ImGui::SetTooltip("%s", pointed.path().c_str());
  const bool clicked = ImGui::IsMouseReleased(0) && io.MouseDragMaxDistanceSqr[0] < 16;
  if (clicked && !io.MouseDownOwned[0]) editor.select(pointed);
}

void draw_cascade_boxes(const Renderer& renderer, const LinePen& pen) {
  for (const experimental::ShadowMapInfo& map : experimental::shadow_maps(renderer)) {
    const Light* light = map.light ? map.light.try_get<Light>() : nullptr;
    if (light == nullptr || light->type != LightType::directional) continue;
    pen.box(map.corners, gui_color(experimental::cascade_colors.at(map.index)));
  }
}

void draw_selection(Node node, const LinePen& pen) {
  const ImU32 color = gui_color(palette::accent);
  if (node.has<Light>()) draw_reach(pen, node, color);
  const Bounds box = bounds(node);
  if (box.empty()) return;
  std::array<DVec3, 8> corners{};
  for (int i = 0; i < 8; ++i) corners[i] = box.min + box.size() * DVec3(i & 1, i >> 1 & 1, i >> 2);
  pen.box(corners, color);
}

}  // namespace

void draw_gizmos(Editor& editor, const Scene& scene, Node camera, const GizmoOptions& options) {
  const LinePen pen(camera);
  if (options.cascades) draw_cascade_boxes(editor.renderer(), pen);
  if (options.lights) draw_lights(editor, scene, pen, options.all_reaches);
  if (editor.selected()) draw_selection(editor.selected(), pen);
}

void draw_camera_gizmo(Node camera, const WorldTransform& subject, const Camera& lens,
                       double depth) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const glm::dquat rotation = subject.rotation();
  std::array<DVec3, 8> corners{};
  for (int i = 0; i < 8; ++i) {
    const double z = (i & 4) != 0 ? depth : lens.near_plane;
    const double half_height = lens.projection == Projection::perspective
                                   ? z * std::tan(lens.field_of_view.radians() / 2)
                                   : lens.height / 2;
    const double x = ((i & 1) != 0 ? 1 : -1) * half_height * screen.x / screen.y;
    const double y = ((i & 2) != 0 ? 1 : -1) * half_height;
    corners[i] = subject.position + rotation * DVec3(x, y, -z);
  }
  LinePen(camera).box(corners, gui_color(palette::text));
}

}  // namespace gnomon::debug
