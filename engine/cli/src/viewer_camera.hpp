#pragma once

#include <optional>

#include "gnomon/app/fly_camera.hpp"
#include "gnomon/app/orbit_camera.hpp"
#include "gnomon/scene/scene.hpp"

namespace gnomon::cli {

/// Looks through one of the file's cameras until the user steers, and from there on through a
/// camera of its own, which orbits or flies.
class ViewerCamera {
 public:
  /// Without a camera to start from, it frames the scene.
  ViewerCamera(Scene& scene, Node start, Size picture);

  void update(const Input& input, const Frame& frame);
  Node node() const { return borrowed_ ? borrowed_ : own_; }

  void look_through(Node camera) { borrowed_ = camera != own_ ? camera : Node(); }
  void show_all_of(Node subject, const Frame& frame);
  bool flying() const { return fly_.has_value(); }
  void set_flying(bool on);

 private:
  void take_over();

  Node root_;
  Node own_;
  Node borrowed_;
  OrbitCamera orbit_;
  std::optional<FlyCamera> fly_;
};

}  // namespace gnomon::cli
