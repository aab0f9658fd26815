#pragma once

#include "gnomon/render/target.hpp"

#include "passes/effects.hpp"
#include "scene_state.hpp"

namespace gnomon::detail {

struct FrameRequest {
  Node camera;
  Target target;
  const RenderSettings& settings;
  Effects& effects;
  SceneFeatures expected;
};

/// Draws what a camera sees into its viewport, which is not empty.
void draw_frame(Device& device, SceneState& scene, ViewState& view, const FrameRequest& request);

}  // namespace gnomon::detail
