#include "gnomon/core/data_scale.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>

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

/// Gives each label the digits that tell it from a value `step` away. Ticks that are powers of ten
/// apart have no step, and each an exponent of its own.
void label_in_one_style(std::vector<Tick>& ticks, std::optional<double> step) {
  double largest = 0;
  for (const Tick& tick : ticks) largest = std::max(largest, std::abs(tick.value));
  const auto exponent_for = [&](const Tick& tick) {
    return largest == 0 ? 0 : exponent_of(step ? largest : tick.value);
  };
  const bool plain = std::ranges::all_of(
      ticks, [&](const Tick& tick) { return exponent_for(tick) >= -4 && exponent_for(tick) < 7; });
  for (Tick& tick : ticks) {
    const int exponent = plain ? 0 : exponent_for(tick);
    const int decimals = std::max(exponent - exponent_of(step.value_or(tick.value)), 0);
    tick.label = tick.value == 0 ? "0"
                                 : fmt::format("{:.{}f}{}", tick.value / std::pow(10.0, exponent),
                                               decimals, plain ? "" : fmt::format("e{}", exponent));
  }
}

std::vector<Tick> linear_ticks(const DataScale& scale, double step) {
  const double first = std::ceil(scale.min / step - tick_slack);
  const auto steps = static_cast<int>(std::floor(scale.max / step + tick_slack) - first);
  std::vector<Tick> ticks;
  for (int i = 0; i <= steps; ++i) ticks.push_back({(first + i) * step});
  return ticks;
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
        ticks.push_back({value});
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

std::vector<Tick> DataScale::ticks(int count, const TickFormatter& formatter) const {
  validate();
  const double step = round_step(*this, count);
  const bool by_powers = logarithmic && max >= 10 * min;
  std::vector<Tick> result =
      by_powers ? logarithmic_ticks(*this, count) : linear_ticks(*this, step);
  if (formatter) {
    for (Tick& tick : result) tick.label = formatter(tick.value);
  } else {
    label_in_one_style(result, by_powers ? std::nullopt : std::optional(step));
  }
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
