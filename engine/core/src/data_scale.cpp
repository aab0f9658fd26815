#include "gnomon/core/data_scale.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "gnomon/core/internal/require.hpp"

namespace gnomon {
namespace {

/// A value that is a tick but for rounding counts as that tick.
constexpr double tick_slack = 1e-9;

int exponent_of(double value) {
  return static_cast<int>(std::floor(std::log10(value) + tick_slack));
}

/// 1, 2 or 5 times a power of ten (Heckbert, "Nice Numbers for Graph Labels", 1990).
double round_step(const DataScale& scale, int tick_count) {
  detail::require_between("the number of ticks", tick_count, 2, 1000);
  const double rough = (scale.max - scale.min) / (tick_count - 1);
  const double power = std::pow(10.0, exponent_of(rough));
  const double share = rough / power;
  if (share < 3) return (share < 1.5 ? 1 : 2) * power;
  return (share < 7 ? 5 : 10) * power;
}

DataScale out_to_steps(const DataScale& scale, int tick_count) {
  const auto step_near = [&](double end) {
    return scale.logarithmic ? std::pow(10.0, exponent_of(end)) : round_step(scale, tick_count);
  };
  const double low = step_near(scale.min);
  const double high = step_near(scale.max);
  return {std::floor(scale.min / low + tick_slack) * low,
          std::ceil(scale.max / high - tick_slack) * high, scale.logarithmic};
}

/// With the digits that tell it from a value `step` away.
Tick tick_at(double value, double step) {
  if (value == 0) return {0, "0"};
  const int exponent = exponent_of(std::abs(value));
  if (exponent >= -4 && exponent < 7) {
    return {value, fmt::format("{:.{}f}", value, std::max(-exponent_of(step), 0))};
  }
  const int decimals = std::max(exponent - exponent_of(step), 0);
  return {value, fmt::format("{:.{}f}e{}", value / std::pow(10.0, exponent), decimals, exponent)};
}

/// Powers of ten, with 2 and 5 between them if there is room, or only some of them if not.
std::vector<Tick> logarithmic_ticks(const DataScale& scale, int count) {
  const double decades = std::log10(scale.max) - std::log10(scale.min);
  const int stride = std::max(static_cast<int>(std::lround(decades / (count - 1))), 1);
  std::vector<Tick> ticks;
  for (int exponent = exponent_of(scale.min); exponent <= exponent_of(scale.max); ++exponent) {
    for (const double digit : {1, 2, 5}) {
      const double value = digit * std::pow(10.0, exponent);
      const bool wanted = digit == 1 ? exponent % stride == 0 : 2 * decades <= count;
      if (wanted && std::abs(scale.fraction(value) - 0.5) <= 0.5 + tick_slack) {
        ticks.push_back(tick_at(value, value));
      }
    }
  }
  return ticks;
}

}  // namespace

double DataScale::fraction(double value) const {
  if (logarithmic) return std::log(value / min) / std::log(max / min);
  return (value - min) / (max - min);
}

std::vector<Tick> DataScale::ticks(int count) const {
  validate();
  const double step = round_step(*this, count);
  if (logarithmic && max >= 10 * min) return logarithmic_ticks(*this, count);
  const double first = std::ceil(min / step - tick_slack);
  const auto steps = static_cast<int>(std::floor(max / step + tick_slack) - first);
  std::vector<Tick> result;
  for (int i = 0; i <= steps; ++i) result.push_back(tick_at((first + i) * step, step));
  return result;
}

DataScale DataScale::rounded_out(int tick_count) const {
  DataScale wider = *this;
  if (min == max) {
    const double room = min != 0 ? std::abs(min) / 2 : 1;
    wider = {min - room, max + room, logarithmic};
  }
  wider.validate();
  // Twice, because widening may change the step.
  return out_to_steps(out_to_steps(wider, tick_count), tick_count);
}

void DataScale::validate() const {
  detail::require_finite("DataScale::min", min);
  detail::require_finite("DataScale::max", max);
  detail::require_above("DataScale::max", max, min);
  detail::require_at_least("a DataScale's range", max - min, 1e-300);
  if (logarithmic) detail::require_positive("a logarithmic DataScale::min", min);
}

}  // namespace gnomon
