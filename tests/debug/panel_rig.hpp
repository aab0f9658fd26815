#pragma once

#include <map>
#include <string>

#include "gnomon/app/app.hpp"
#include "gnomon/debug/debug_panel.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/primitives.hpp"

#include "support/support.hpp"
#include "widgets.hpp"

namespace gnomon::test {

/// A box that throws a long shadow over the ground, and where the panel's controls are.
struct PanelScene {
  PanelScene() {
    camera.look_at({1.5, 0, 0});
    debug::control_observer() = [this](std::string_view label, Rect place) {
      controls.emplace(label, place);
    };
  }
  PanelScene(const PanelScene&) = delete;
  PanelScene& operator=(const PanelScene&) = delete;
  ~PanelScene() { debug::control_observer() = nullptr; }

  /// Quick to draw.
  static RenderSettings settings() {
    return {.shadows = {.resolution = 256},
            .ambient_occlusion = false,
            .tone_mapper = ToneMapper::none,
            .anti_aliasing = AntiAliasing::none};
  }

  /// The point `share` of the way along a control that the last frame showed.
  Vec2 point_on(const std::string& label, float share = 0.5F) const {
    const auto found = controls.find(label);
    if (found == controls.end()) throw Error("the panel does not show " + label);
    const Rect& place = found->second;
    return {place.x + place.width * share, place.center().y};
  }

  Scene scene;
  Node ground = scene.add("ground", Model{plane(30)});
  Node box = scene.add("box", Transform{.position = {-1, 1, 0}}, Model{cube(2)});
  Node sun = scene.add("sun", Transform{{-1, 3, 0}, rotation_y(-50_deg) * rotation_x(35_deg)},
                       Light{.type = LightType::directional, .casts_shadows = true});
  Node camera = scene.add("camera", Transform{.position = {1.5, 6, 12}}, Camera{});
  std::map<std::string, Rect> controls;
};

}  // namespace gnomon::test
