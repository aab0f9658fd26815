#include "animation/timing.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace gnomon::svg {

Ticks to_ticks(double seconds) {
  if (seconds > 1e9) return forever;
  return std::isnan(seconds) ? 0 : std::llround(std::max(seconds, -1e9) * ticks_per_second);
}

std::optional<Timing::Phase> Timing::phase_at(Ticks time) const {
  if (intervals.empty()) return std::nullopt;
  if (paused) time = 0;
  Ticks skipped = 0;
  if (cycle.period > 0 && time > cycle.start) {
    skipped = (time - cycle.start) / cycle.period * cycle.period;
    time -= skipped;
  }
  const auto next = std::ranges::upper_bound(intervals, time, {}, &Interval::begin);
  Phase phase;
  if (next != intervals.begin()) {
    const Interval& interval = next[-1];
    const Ticks length = std::min(interval.end - interval.begin, repeating);
    const bool ended = time - interval.begin >= length;
    if (ended && !holds_after) return std::nullopt;
    const Ticks elapsed = std::min(time - interval.begin, length);
    phase.begin = interval.begin + skipped;
    if (duration == 0) {
      phase.progress = 1;
    } else if (duration != forever) {
      // What ends with an iteration rests on that iteration's end.
      const Ticks iteration = (ended && elapsed > 0 ? elapsed - 1 : elapsed) / duration;
      phase.progress = static_cast<float>(static_cast<double>(elapsed - iteration * duration) /
                                          static_cast<double>(duration));
      phase.iteration = static_cast<float>(iteration);
      if (alternates && iteration % 2 == 1) phase.progress = 1 - phase.progress;
    }
  } else if (!holds_before) {
    return std::nullopt;
  }
  if (reversed) phase.progress = 1 - phase.progress;
  return phase;
}

Cycle Timing::settled() const {
  if (intervals.empty() || paused) return {};
  if (cycle.period > 0) return cycle;
  const Interval& last = intervals.back();
  const Ticks end = std::min(last.end, last.begin + repeating);
  if (end < forever / 2) return {end};
  return {last.begin, duration == forever ? 0 : duration * (alternates ? 2 : 1)};
}

Cycle common_cycle(const std::vector<Cycle>& cycles) {
  Cycle common;
  std::set<Ticks> periods;
  for (const Cycle& cycle : cycles) {
    common.start = std::max(common.start, cycle.start);
    if (cycle.period > 0) periods.insert(cycle.period);
  }
  if (periods.empty()) return common;
  const Ticks longest = common.period = *periods.rbegin();
  const Ticks last = std::min(60 * ticks_per_second, 1000 * longest);
  for (Ticks multiple = longest; multiple <= last; multiple += longest) {
    // Files state a third of a second as 0.333s.
    const auto fits = [&](Ticks period) {
      return std::min(multiple % period, period - multiple % period) <= period / 200;
    };
    if (std::ranges::all_of(periods, fits)) return {common.start, multiple};
  }
  return common;
}

}  // namespace gnomon::svg
