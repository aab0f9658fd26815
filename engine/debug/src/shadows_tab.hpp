#pragma once

#include <vector>

#include "gnomon/render/render_texture.hpp"
#include "gnomon/render/shadow_inspection.hpp"
#include "gnomon/scene/light.hpp"

#include "editor.hpp"
#include "gizmos.hpp"

namespace gnomon::debug {

/// The shadow settings, and one light's bias and maps.
class ShadowsTab {
 public:
  /// `outside` is whether the user wants to look at the cascades from outside.
  void show(Editor& editor, const Scene& scene, GizmoOptions& gizmos, bool& outside);

 private:
  void light_rows(Editor& editor, const std::vector<Node>& lights, Node light);
  void map_rows(Editor& editor, Node light);
  void thumbnail(Renderer& renderer, std::size_t map, std::size_t slot, float side);

  bool all_lights_ = false;
  std::array<std::optional<RenderTexture>, max_cascades> thumbnails_;
};

}  // namespace gnomon::debug
