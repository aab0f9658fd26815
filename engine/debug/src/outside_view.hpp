#pragma once

#include "gnomon/platform/input.hpp"
#include "gnomon/scene/camera.hpp"

#include "editor.hpp"

namespace gnomon::debug {

/// Freezes the cascades as they were last drawn, and shows them from a camera of its own, so that
/// it works whatever the program does with its camera.
class OutsideView {
 public:
  OutsideView(Renderer& renderer, const Scene& scene, Node frozen_camera);
  OutsideView(const OutsideView&) = delete;
  OutsideView& operator=(const OutsideView&) = delete;
  ~OutsideView();

  /// Drags turn and pan, and the wheel zooms. The program's own camera gets none of it.
  void steer(Input& input);
  /// Replaces the picture, and outlines the frozen view.
  void draw(const Scene& scene, Target target);
  Node camera() const { return camera_; }

 private:
  Renderer& renderer_;
  WorldTransform frozen_place_;
  Camera frozen_lens_;
  double frozen_depth_ = 0;

  Scene own_scene_;  // Holds the outside camera, so the program's scene gains no node.
  Node camera_ = own_scene_.add("outside", Camera{});
  DVec3 center_{0, 0, 0};
  double distance_ = 1;
  Angle yaw_;
  Angle pitch_ = 35_deg;
};

}  // namespace gnomon::debug
