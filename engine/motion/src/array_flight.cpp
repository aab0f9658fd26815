#include "array_flight.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gnomon/core/error.hpp"

namespace gnomon::detail {
namespace {

constexpr int curve_steps = 512;

Vec4 item_of(const SharedFloats& floats, std::size_t item, int width) {
  Vec4 value(0);
  for (int i = 0; i < width; ++i) value[i] = (*floats)[item * width + i];
  return value;
}

/// Whole turns are left out of angles, and a rotation starts from the nearer of q and -q.
Departure take_short_way(const AttributeSpec& spec, const SharedFloats& to, Departure departure) {
  const std::size_t count = to->size() / spec.width;
  const SharedFloats from = departure.from;
  if (spec.kind == AttributeKind::angle) {
    departure.from = tabulate(count, 1, [&](std::size_t i) {
      constexpr float pi = std::numbers::pi_v<float>;
      const float turn = (*from)[i] - (*to)[i];
      return Vec4(std::abs(turn) <= pi ? (*from)[i] : (*to)[i] + std::remainder(turn, 2 * pi));
    });
  } else if (spec.kind == AttributeKind::rotation) {
    const auto aligned = [&](const SharedFloats& floats) {
      return tabulate(count, 4, [&](std::size_t i) {
        const bool opposite = glm::dot(item_of(from, i, 4), item_of(to, i, 4)) < 0;
        return item_of(floats, i, 4) * (opposite ? -1.0F : 1.0F);
      });
    };
    departure = {aligned(from), departure.velocity ? aligned(departure.velocity) : nullptr};
  }
  return departure;
}

SharedFloats stagger_delays(const Attribute& attribute, std::size_t count) {
  const Stagger& stagger = attribute.stagger;
  if (!stagger.delay_of && (stagger.spread.count() == 0 || count < 2)) return nullptr;
  return tabulate(count, 1, [&](std::size_t i) {
    const Seconds delay = stagger.delay_of ? stagger.delay_of(i) : stagger.spread * i / (count - 1);
    if (!(delay.count() >= 0 && delay.count() < 1e9)) {
      throw Error(fmt::format("{}[{}]: a stagger must be finite and not negative, but is {} s",
                              attribute.spec.name, i, delay.count()));
    }
    return Vec4(static_cast<float>(delay.count()));
  });
}

SharedFloats sample_curve(const Flight& flight) {
  return tabulate(curve_steps + 1, 4, [&](std::size_t step) {
    const MotionWeights w = flight.weights_at(flight.duration() * step / curve_steps);
    return Vec4(w.a, w.b, w.a_rate, w.b_rate);
  });
}

/// Widens the state's range by all that its items pass through, overshoot included.
void include_flight_path(ArrayState& state, const SharedFloats& curve) {
  Vec4 least(0, 0, 0, 0);
  Vec4 most(1, 0, 0, 0);
  for (std::size_t step = 0; step <= curve_steps; ++step) {
    least = glm::min(least, item_of(curve, step, 4));
    most = glm::max(most, item_of(curve, step, 4));
  }
  const float* from = state.from->data();
  const float* to = state.to->data();
  for (int axis = 0; axis < state.width; ++axis) {
    float low = state.min[axis];
    float high = state.max[axis];
    for (std::size_t i = axis; i < state.to->size(); i += state.width) {
      const float way = from[i] - to[i];
      const float push = state.velocity ? (*state.velocity)[i] : 0;
      low = std::min(low, to[i] + std::min(least.x * way, most.x * way) +
                              std::min(least.y * push, most.y * push));
      high = std::max(high, to[i] + std::max(least.x * way, most.x * way) +
                                std::max(least.y * push, most.y * push));
    }
    state.min[axis] = low;
    state.max[axis] = high;
  }
}

}  // namespace

void require_finite_values(const AttributeSpec& spec, std::span<const float> floats) {
  const auto bad = std::ranges::find_if(floats, [](float x) { return !std::isfinite(x); });
  if (bad == floats.end()) return;
  throw Error(fmt::format("{}[{}] must be finite, but holds {}", spec.name,
                          (bad - floats.begin()) / spec.width, *bad));
}

Attribute Attribute::with_defaults(const AttributeSpec& spec) {
  if (spec.kind != AttributeKind::size) return {spec};
  const auto nothing = [](Vec4, std::size_t) { return Vec4(0); };
  return {.spec = spec, .enter = nothing, .exit = nothing};
}

Column Column::resting(int width, Vec4 uniform, SharedFloats values) {
  Column column{.filled = values == nullptr, .target_min = uniform, .target_max = uniform};
  for (int axis = 0; values && !values->empty() && axis < width; ++axis) {
    float low = std::numeric_limits<float>::max();
    float high = -low;
    for (std::size_t i = axis; i < values->size(); i += width) {
      low = std::min(low, (*values)[i]);
      high = std::max(high, (*values)[i]);
    }
    column.target_min[axis] = low;
    column.target_max[axis] = high;
  }
  column.state = {.width = width, .uniform = uniform, .to = std::move(values)};
  column.settle();
  return column;
}

Vec4 Column::target(std::size_t item) const {
  return filled ? state.uniform : item_of(state.to, item, state.width);
}

void Column::launch(const Attribute& attribute, std::size_t count, Departure departure,
                    const Transition& transition) {
  const SharedFloats to =
      filled ? tabulate(count, state.width, [&](std::size_t) { return state.uniform; }) : state.to;
  if (!departure.velocity && *departure.from == *to) return;
  departure = take_short_way(attribute.spec, to, std::move(departure));

  state.delays = stagger_delays(attribute, count);
  const float last_start = state.delays ? std::ranges::max(*state.delays) : 0;
  flight = Flight(transition, Seconds(last_start));
  state.to = to;
  state.from = departure.from;
  // An item that waits for its turn has come to a stop by then.
  state.velocity = !departure.velocity || !state.delays
                       ? departure.velocity
                       : tabulate(count, state.width, [&](std::size_t i) {
                           const bool waits = (*state.delays)[i] > 0;
                           return waits ? Vec4(0) : item_of(departure.velocity, i, state.width);
                         });
  const SharedFloats curve = sample_curve(flight);
  if (state.delays) state.curve = curve;
  state.duration = static_cast<float>(flight.duration());
  state.time = static_cast<float>(flight.time());
  state.weights = flight.weights();
  include_flight_path(state, curve);
}

void Column::advance(Seconds delta, DueCallbacks& due) {
  if (!flight.running()) return;
  flight.advance(delta, due);
  if (!flight.running()) return settle();
  state.time = static_cast<float>(flight.time());
  state.weights = flight.weights();
}

void Column::settle() {
  flight = {};
  state = {.width = state.width,
           .uniform = state.uniform,
           .to = filled ? nullptr : state.to,
           .min = target_min,
           .max = target_max};
}

void Column::keep(std::span<const std::uint32_t> items) {
  const auto filter = [&](SharedFloats& floats, int width) {
    if (!floats) return;
    floats = tabulate(items.size(), width,
                      [&](std::size_t i) { return item_of(floats, items[i], width); });
  };
  filter(state.to, state.width);
  filter(state.from, state.width);
  filter(state.velocity, state.width);
  filter(state.delays, 1);
}

}  // namespace gnomon::detail
