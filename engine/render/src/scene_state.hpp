#pragma once

#include <list>

#include "decals/decals.hpp"
#include "device.hpp"
#include "frame_plan.hpp"
#include "view_state.hpp"

namespace gnomon::detail {

/// What the renderer keeps of one scene: its models and their BVH, its shadow maps, its
/// probes, and its views.
class SceneState {
 public:
  SceneState(Device& device, Graph& graph) : drawables(device.resources, graph), device_(device) {}

  /// Brings the drawables and the lights up to date for a camera whose viewport has `size` pixels
  /// and `samples` along each side of one, and returns its view. `scale` is the target's.
  CameraView sync(Node camera, const RenderSettings& settings, Size size, float scale, int samples);
  /// Requests the programs for all that the scene holds. Where they compile in the background, the
  /// plan leaves out what is new until they are ready. `expected` is what a warm-up announced.
  FramePlan plan(const RenderSettings& settings, SceneFeatures expected);
  /// Whether the last plan ended the wait of some models, which the next sync then adds.
  bool admitted_models() const { return admitted_models_; }

  ViewState& view_for(Node camera, Target target, std::uint64_t now);
  /// Ends the views whose camera or target is gone, or that were last drawn before `oldest`.
  void retire_views(std::uint64_t oldest);
  /// Null if that has ended.
  const ViewState* last_view() const {
    return views_.empty() || views_.front().id != last_view_ ? nullptr : &views_.front();
  }

  Drawables drawables;
  LayerFilter layers;
  ActiveLights lights;
  ShadowCache shadow_maps;
  CasterPass casters;
  std::optional<Decals> decals;
  std::optional<IndirectLight> indirect;

 private:
  Device& device_;
  std::list<ViewState> views_;  // The most recent first.
  std::uint64_t views_made_ = 0;
  std::uint64_t last_view_ = 0;
  std::optional<SceneFeatures> drawn_with_;
  bool admitted_models_ = false;
};

}  // namespace gnomon::detail
