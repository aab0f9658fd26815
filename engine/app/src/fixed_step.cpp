#include "gnomon/app/fixed_step.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/internal/graph.hpp"

namespace gnomon {

FixedStep::FixedStep(Seconds step, int max_steps) : step_(step), max_steps_(max_steps) {
  detail::require_positive("FixedStep's step", step.count());
  detail::require_at_least("FixedStep's max_steps", max_steps, 1);
}

int FixedStep::run(Seconds delta, const std::function<void(Seconds)>& simulate) {
  detail::require_at_least("the time step", delta.count(), 0);
  constexpr double rounding = 1e-9;  // So that frames as long as a step get exactly one each.
  const double due = std::floor((owed_ + delta) / step_ + rounding);
  owed_ = std::clamp(owed_ + delta - due * step_, Seconds(0), step_);
  const int steps = static_cast<int>(std::min<double>(due, max_steps_));

  restore_nodes();
  for (int step = 0; step < steps; ++step) {
    record(&Smoothed::before);
    simulate(step_);
    record(&Smoothed::after);
  }
  blend_nodes();
  return steps;
}

void FixedStep::smooth(Node node) {
  const auto& now = node.get<Transform>();
  Smoothed& item = smoothed_[{detail::Graph::of(node).id(), detail::Graph::index_of(node)}];
  if (item.node != node) item = {node, now, now, now};
}

void FixedStep::restore_nodes() {
  std::erase_if(smoothed_, [](const auto& entry) { return !entry.second.node; });
  for (auto& [key, item] : smoothed_) {
    const auto& now = item.node.get<Transform>();
    if (now != item.shown) {
      item.before = item.after = now;
    } else if (now != item.after) {
      item.node.set(item.after);
    }
  }
}

void FixedStep::record(Transform Smoothed::*state) {
  for (auto& [key, item] : smoothed_) {
    if (item.node) item.*state = item.node.get<Transform>();
  }
}

void FixedStep::blend_nodes() {
  const float t = blend();
  for (auto& [key, item] : smoothed_) {
    if (!item.node) continue;
    if (item.before != item.after) {
      item.node.set(Transform{glm::mix(item.before.position, item.after.position, double{t}),
                              glm::slerp(item.before.rotation, item.after.rotation, t),
                              glm::mix(item.before.scale, item.after.scale, t)});
    }
    item.shown = item.node.get<Transform>();
  }
}

}  // namespace gnomon
