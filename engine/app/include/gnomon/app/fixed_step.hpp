#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <utility>

#include "gnomon/core/detail/counted_less.hpp"
#include "gnomon/core/time.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

/// Runs a simulation in steps of one length, so that its outcome does not depend on the frame rate,
/// and shows it smoothly in between.
///
///     fixed.run(frame->delta, [&](Seconds step) { ball.translate(velocity * step.count()); });
class FixedStep {
 public:
  /// When more than `max_steps` fall due in one frame the rest are dropped, so a simulation that is
  /// too slow runs in slow motion instead of ever slower.
  explicit FixedStep(Seconds step = Seconds(1.0 / 60), int max_steps = 16);

  /// Calls `simulate` once for each whole step that has passed, and returns how many that was.
  int run(Seconds delta, const std::function<void(Seconds step)>& simulate);

  /// From now on, `run` leaves the node's Transform blended between the last two steps. The
  /// simulation still sees the true one. A Transform set outside `simulate` takes effect at once.
  void smooth(Node node);
  /// How far time is into the next step, from 0 to 1, to blend other state with.
  float blend() const { return static_cast<float>(owed_ / step_); }

 private:
  struct Smoothed {
    Node node;
    Transform before;
    Transform after;
    Transform shown;
  };

  void restore_nodes();
  void record(Transform Smoothed::*state);
  void blend_nodes();

  Seconds step_;
  int max_steps_;
  Seconds owed_{0};
  // By the scene's id and the node's index.
  std::map<std::pair<std::uint64_t, std::uint32_t>, Smoothed, detail::CountedLess> smoothed_;
};

}  // namespace gnomon
