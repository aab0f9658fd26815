#pragma once

#include "gnomon/render/stats.hpp"

#include "indirect/probe_solver.hpp"
#include "indirect/shown_field.hpp"
#include "tracing/scene_capture.hpp"

namespace gnomon::detail {

/// What a view keeps of indirect light.
struct IndirectView {
  /// An update that a worker is given, and may outlive the view.
  struct Job;

  ShownField shown;
  IndirectLightStats stats;
  ProbeRequest request;      ///< The last that was made.
  bool has_settled = false;  ///< For that request.
  float nearest = 0;
  std::shared_ptr<Job> job;
  int frames_waited = 0;  ///< Since it began.
};

/// A scene's probes. It decides when a view needs new light, and who computes it: in a live
/// renderer a worker, while frames go on, and otherwise the frame itself.
class IndirectLight {
 public:
  struct Inputs {
    const Drawables& drawables;
    const LayerFilter& layers;
    ProbeView view;
    std::size_t budget;
    bool live;
  };

  IndirectLight() = default;
  IndirectLight(const IndirectLight&) = delete;
  IndirectLight& operator=(const IndirectLight&) = delete;
  ~IndirectLight() { solver_->cancel(); }

  void update(const Inputs& inputs, IndirectView& view, gpu::ProgramVariants& fade);

  ProbeLighting lighting;  ///< For the caller to fill, so that its capacity is kept.

 private:
  /// Returns whether the view's request had to change, or has work left.
  bool renew_request(const Inputs& inputs, IndirectView& view);
  void show(ProbeResult result, IndirectView& view, int frames);
  void update_live(const Inputs& inputs, IndirectView& view);

  SceneCapture capture_;
  std::shared_ptr<ProbeSolver> solver_ = std::make_shared<ProbeSolver>();
  std::shared_ptr<IndirectView::Job> running_;
  const IndirectView* waiting_ = nullptr;  // It found the solver busy with another. Never read.
  std::weak_ptr<const ProbeField> latest_;
};

}  // namespace gnomon::detail
