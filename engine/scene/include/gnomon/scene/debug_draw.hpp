#pragma once

#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/scene.hpp"

namespace gnomon {

/// How DebugDraw shows one shape.
struct DebugStyle {
  Color color{1, 1, 0};
  float width = 2;      ///< Logical pixels.
  Seconds duration{0};  ///< 0 for one frame.
};

/// Immediate-mode lines and wire shapes in the world. What is drawn appears at the next
/// Scene::update and goes at the one after, so there is nothing to keep or remove. All of it is one
/// draw call. Copies of this handle draw into the same node.
class DebugDraw {
 public:
  /// Adds a node to the scene.
  explicit DebugDraw(Scene& scene);

  void line(DVec3 start, DVec3 end, const DebugStyle& style = {});
  void arrow(DVec3 start, DVec3 tip, const DebugStyle& style = {});
  void box(const Bounds& bounds, const DebugStyle& style = {});
  void circle(DVec3 center, Vec3 normal, double radius, const DebugStyle& style = {});
  void sphere(DVec3 center, double radius, const DebugStyle& style = {});
  /// X, Y and Z as red, green and blue arrows, whatever the style's colour.
  void axes(const WorldTransform& transform, double length = 1, DebugStyle style = {});

 private:
  Node node_;
};

}  // namespace gnomon
