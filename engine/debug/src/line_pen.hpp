#pragma once

#include <array>
#include <optional>

#include <imgui.h>

#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon::debug {

/// Draws lines of the world as a camera sees them, under Dear ImGui's windows and over everything
/// in the scene.
class LinePen {
 public:
  explicit LinePen(Node camera);

  /// Nothing for a point outside the view.
  std::optional<ImVec2> project(DVec3 point) const;
  /// How many metres a logical pixel covers at `point`.
  double pixel_length(DVec3 point) const;

  void line(DVec3 from, DVec3 to, ImU32 color) const;
  /// `u` and `v` are radii at a right angle.
  void circle(DVec3 center, DVec3 u, DVec3 v, ImU32 color) const;
  /// Bits 0, 1 and 2 of a corner's index choose its side along each axis.
  void box(const std::array<DVec3, 8>& corners, ImU32 color) const;

 private:
  /// (x, y, w): the view is where |x| and |y| are at most w.
  DVec3 to_clip(DVec3 point) const;
  ImVec2 to_screen(DVec3 clip) const;

  Camera lens_;
  DVec3 eye_;
  glm::dmat3 view_from_world_;
  Rect viewport_;       // In logical pixels.
  double half_height_;  // At a distance of 1, in perspective.
};

}  // namespace gnomon::debug
