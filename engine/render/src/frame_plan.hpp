#pragma once

#include <chrono>
#include <optional>

#include "gnomon/render/settings.hpp"

#include "programs.hpp"
#include "scene/primitives.hpp"

namespace gnomon::detail {

/// The features of a scene's lights and materials. They follow what the scene holds and not what is
/// in view, so that turning the camera needs no new program.
struct SceneFeatures {
  Features lights = 0;
  Features materials = 0;
};

/// Those of a material's features that change a FramePlan.
inline constexpr Features planned_material_features =
    feature::emissive | feature::see_through | feature::layered | feature::translucent_caster |
    feature::occlusion_map | feature::custom_surface | feature::glossy;

/// Which passes a frame has, and the variants of their programs.
struct FramePlan {
  FramePlan(const RenderSettings& settings, SceneFeatures scene, bool live);

  Features lights;
  bool deferred;
  bool occludes;
  bool has_skybox;
  bool fades_probes;
  bool adapts_exposure;
  float eye_dome;  ///< Its strength; 0 without that pass.
  /// Off, nothing follows the lighting that needs radiance, so that pass also maps the tones.
  bool keeps_radiance;
  AntiAliasing anti_aliasing;
  bool keeps_history;  ///< Otherwise temporal anti-aliasing draws the frame many times.

  Features shading;      ///< Of the forward passes.
  Features layered;      ///< Of opaque ones there: all, or after the deferred pass the layered.
  Features peeling;      ///< Of the passes of glass and translucent surfaces.
  Features gbuffer;      ///< With its optional targets.
  Features lighting;     ///< Of the deferred pass.
  Features gather;       ///< Of the pass that looks up probes for it; 0 without one.
  Features reflections;  ///< Of the passes that trace them on the screen; 0 without.
  Features skybox;
  Features post;
  Features effects;
  Features enlarging;  ///< Of the copy to the viewport.
};

/// Starts to link programs ahead of their use, and counts those that are ready.
class ProgramRequests {
 public:
  using Deadline = std::optional<std::chrono::steady_clock::time_point>;

  /// With `wait`, each is waited for. After the deadline, programs that are new are only counted.
  explicit ProgramRequests(bool wait = false, Deadline deadline = {})
      : wait_(wait), deadline_(deadline) {}

  /// `shader` goes into the variant, if that has custom features.
  void add(gpu::ProgramVariants& host, Features features = 0, CustomShader* shader = nullptr);
  /// All that a frame with this plan can use to draw these models.
  void add_frame(Programs& programs, const FramePlan& plan, const ModelVariants& models);

  bool all_ready() const { return ready_ == total_; }
  float progress() const {
    return all_ready() ? 1 : static_cast<float>(ready_) / static_cast<float>(total_);
  }

 private:
  void add_model(Programs& programs, const FramePlan& plan, const ModelVariant& model);
  void add_caster(Programs& programs, const FramePlan& plan, const ModelVariant& model,
                  Features light);

  bool wait_;
  Deadline deadline_;
  bool started_any_ = false;
  int ready_ = 0;
  int total_ = 0;
};

}  // namespace gnomon::detail
