#pragma once

#include "editor.hpp"

namespace gnomon::debug {

struct GizmoOptions {
  bool lights = true;
  bool all_reaches = false;  ///< The range and cone of every light, not only the selected one's.
  bool cascades = false;
};

/// Draws lights, cascades and the selection over the picture that `camera` took, under all windows.
/// A click on a light selects it.
void draw_gizmos(Editor& editor, const Scene& scene, Node camera, const GizmoOptions& options);

/// Draws what `subject`, another camera, sees as far as `depth`.
void draw_camera_gizmo(Node camera, const WorldTransform& subject, const Camera& lens,
                       double depth);

}  // namespace gnomon::debug
