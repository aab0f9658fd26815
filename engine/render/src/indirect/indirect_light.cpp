#include "indirect/indirect_light.hpp"

namespace gnomon::detail {

struct IndirectView::Job final : WorkerPool::Job {
  void run() noexcept override {
    const std::shared_ptr<Job> keep = std::move(self);
    try {
      result = solver->update(request, previous.get());
    } catch (...) {
      failure = std::current_exception();
    }
    solver.reset();
    done = true;
    done.notify_all();
  }

  std::shared_ptr<Job> self;  // Until it has run.
  std::shared_ptr<ProbeSolver> solver;
  ProbeRequest request;
  std::shared_ptr<const ProbeField> previous;
  ProbeResult result;
  std::exception_ptr failure;
  std::atomic<bool> done = false;
};

namespace {

// A fade lasts as long as the update took, so that light which keeps changing moves evenly.
constexpr int shortest_fade = 8;
constexpr int longest_fade = 30;

/// With a `slack` of 0 any change counts. A live view has probes somewhat beyond what it shows.
bool has_moved(const CameraView& before, const CameraView& now, float nearest, float slack) {
  const float scale = now.perspective ? nearest : now.half_extent.y;
  const float angle = now.perspective ? std::min(now.half_extent.y, 1.0F) : 0.5F;
  return before.perspective != now.perspective || before.size != now.size ||
         glm::distance(before.eye, now.eye) > slack * scale ||
         glm::distance(before.forward, now.forward) > slack * angle ||
         glm::distance(before.up, now.up) > slack * angle ||
         glm::distance(before.half_extent, now.half_extent) > slack * now.half_extent.y ||
         (slack == 0 && (before.near_plane != now.near_plane || before.far_plane != now.far_plane));
}

}  // namespace

bool IndirectLight::renew_request(const Inputs& inputs, IndirectView& view) {
  const auto& geometry = capture_.update(inputs.drawables, inputs.layers);
  const ProbeRequest& last = view.request;
  if (view.has_settled && last.geometry == geometry && last.lighting == lighting &&
      last.budget == inputs.budget && last.live == inputs.live &&
      last.view.layers == inputs.view.layers &&
      !has_moved(last.view.camera, inputs.view.camera, view.nearest, inputs.live ? 0.08F : 0)) {
    return false;
  }
  view.request = {geometry, lighting, inputs.view, inputs.budget, inputs.live};
  view.has_settled = false;
  return true;
}

void IndirectLight::show(ProbeResult result, IndirectView& view, int frames) {
  view.stats = {.probes = static_cast<int>(result.field->tile_of.size()),
                .rays = result.rays,
                .bytes = result.bytes,
                .update_time = result.time,
                .updates = view.stats.updates + 1,
                .settled = false};
  view.nearest = std::min(result.nearest, result.field->spacing.per_metre > 0
                                              ? std::ldexp(1.0F, result.field->levels.x + 3)
                                              : 0);
  latest_ = result.field;
  view.shown.show(std::move(result.field), frames);
  view.has_settled = result.settled;
}

void IndirectLight::update_live(const Inputs& inputs, IndirectView& view) {
  ++view.frames_waited;
  view.stats.settled = false;
  if (view.job) {
    if (!view.job->done || view.shown.is_fading()) return;
    const std::shared_ptr<IndirectView::Job> job = std::move(view.job);
    if (job->failure) std::rethrow_exception(job->failure);
    show(std::move(job->result), view, std::clamp(view.frames_waited, shortest_fade, longest_fade));
  }
  // After a cut to another camera, the light of the last is nearer the truth than the open sky.
  if (const auto other = latest_.lock(); other && !view.shown.field()) view.shown.show(other, 0);
  if (!renew_request(inputs, view)) {
    view.stats.settled = !view.shown.is_fading();
    return;
  }
  if (running_ && !running_->done) {
    if (waiting_ == nullptr) waiting_ = &view;
    return;
  }
  if (const IndirectView* next = std::exchange(waiting_, nullptr); next != nullptr && next != &view)
    return;

  running_ = view.job = std::make_shared<IndirectView::Job>();
  running_->solver = solver_;
  running_->request = view.request;
  running_->previous = view.shown.field();
  running_->self = running_;
  view.frames_waited = 0;
  WorkerPool::for_slow_jobs().submit(*running_);
}

void IndirectLight::update(const Inputs& inputs, IndirectView& view, gpu::ProgramVariants& fade) {
  if (inputs.live) {
    update_live(inputs, view);
  } else {
    if (running_) std::exchange(running_, nullptr)->done.wait(false);
    view.job.reset();
    if (renew_request(inputs, view)) show(solver_->update(view.request, nullptr), view, 0);
    view.stats.settled = true;
  }
  view.shown.advance(fade);
}

}  // namespace gnomon::detail
