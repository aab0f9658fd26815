#include "gnomon/core/detail/array_state.hpp"

#include <algorithm>

#include "gnomon/core/internal/worker_pool.hpp"

namespace gnomon::detail {
namespace {

Vec4 element(const SharedFloats& floats, std::size_t item, int width) {
  Vec4 value(0);
  for (int i = 0; floats && i < width; ++i) value[i] = (*floats)[item * width + i];
  return value;
}

void evaluate_evenly(const ArrayState& state, MotionWeights weights, std::size_t begin,
                     std::size_t end, float* values) {
  const float* from = state.from->data();
  const float* to = state.to->data();
  for (std::size_t i = begin; i < end; ++i) values[i] = to[i] + weights.a * (from[i] - to[i]);
  if (!state.velocity) return;
  const float* velocity = state.velocity->data();
  for (std::size_t i = begin; i < end; ++i) values[i] += weights.b * velocity[i];
}

}  // namespace

MotionWeights ArrayState::weights_of(std::size_t item) const {
  if (!clocks) return weights;
  const float elapsed = time - (*clocks)[2 * item];
  const std::size_t curve = static_cast<std::size_t>((*clocks)[2 * item + 1]) * curve_stride;
  const float duration = (*curves)[4 * curve];
  if (elapsed < 0) return {.a = 1};
  if (elapsed >= duration) return {};
  const float place = elapsed / duration * static_cast<float>(curve_steps);
  const std::size_t step = std::min(static_cast<std::size_t>(place), curve_steps - 1);
  const Vec4 before = element(curves, curve + 1 + step, 4);
  const Vec4 change = element(curves, curve + 2 + step, 4) - before;
  const float share = place - static_cast<float>(step);
  // A parabola between the samples, whose curvature is the change of their rates.
  const float sag = share * (1 - share) * duration / (2 * curve_steps);
  const Vec4 mixed = before + change * share - Vec4(change.z, change.w, 0, 0) * sag;
  return {mixed.x, mixed.y, mixed.z, mixed.w};
}

Vec4 ArrayState::value(std::size_t item) const {
  if (!to) return uniform;
  const Vec4 target = element(to, item, width);
  if (!from) return target;
  const MotionWeights w = weights_of(item);
  return target + w.a * (element(from, item, width) - target) +
         w.b * element(velocity, item, width);
}

Vec4 ArrayState::rate(std::size_t item) const {
  if (!from) return Vec4(0);
  const MotionWeights w = weights_of(item);
  return w.a_rate * (element(from, item, width) - element(to, item, width)) +
         w.b_rate * element(velocity, item, width);
}

void ArrayState::evaluate(std::span<float> values) const {
  constexpr std::size_t chunk = 1 << 15;
  const std::size_t count = values.size() / width;
  WorkerPool::shared().parallel_for(static_cast<int>((count + chunk - 1) / chunk), [&](int index) {
    const std::size_t begin = index * chunk;
    const std::size_t end = std::min(begin + chunk, count);
    if (!clocks) return evaluate_evenly(*this, weights, begin * width, end * width, values.data());
    for (std::size_t item = begin; item < end; ++item) {
      evaluate_evenly(*this, weights_of(item), item * width, (item + 1) * width, values.data());
    }
  });
}

}  // namespace gnomon::detail
