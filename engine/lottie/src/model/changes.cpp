#include "model/changes.hpp"

#include <algorithm>
#include <cmath>

namespace gnomon::lottie {

void Changes::add(double from, double to) { intervals_.push_back({from, to}); }
void Changes::add_always() { add(-HUGE_VAL, HUGE_VAL); }

void Changes::add(const Changes& other, double start, double stretch, double first, double last) {
  // Mapping a time into a precomp and back does not give exactly that time.
  const double margin = start == 0 && stretch == 1 ? 0 : 1e-6;
  const auto widened = [&](double time, double side) {
    return std::isinf(time) ? time : time + side * margin * (1 + std::abs(time) + std::abs(start));
  };
  for (const Interval interval : other.intervals_) {
    const double a = start + interval.from * stretch;
    const double b = start + interval.to * stretch;
    const double from = std::max(widened(std::min(a, b), -1), first);
    const double to = std::min(widened(std::max(a, b), 1), last);
    if (from <= to) add(from, to);
  }
}

void Changes::sort() {
  std::ranges::sort(intervals_, {}, &Interval::from);
  // Nested precomps multiply the intervals, so past this many the last one takes in the rest.
  constexpr std::size_t most = 32;
  std::size_t count = 0;
  for (const Interval interval : intervals_) {
    if (count == most || (count > 0 && interval.from <= intervals_[count - 1].to)) {
      intervals_[count - 1].to = std::max(intervals_[count - 1].to, interval.to);
    } else {
      intervals_[count++] = interval;
    }
  }
  intervals_.resize(count);
  intervals_.shrink_to_fit();
}

std::optional<std::size_t> Changes::still_period(double time) const {
  const auto next = std::ranges::upper_bound(intervals_, time, {}, &Interval::to);
  if (!std::isfinite(time) || (next != intervals_.end() && time >= next->from)) return std::nullopt;
  return next - intervals_.begin();
}

}  // namespace gnomon::lottie
