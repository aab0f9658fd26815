#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace gnomon::svg {

/// Microseconds. Whole numbers keep chains of animations in step for ever.
using Ticks = std::int64_t;
inline constexpr Ticks ticks_per_second = 1'000'000;
/// Sums of a few times cannot overflow.
inline constexpr Ticks forever = Ticks{1} << 60U;

/// What is not a number becomes 0, and over 30 years is `forever`.
Ticks to_ticks(double seconds);

/// From `start` on, all is as it was one `period` later; or at rest, if that is 0.
struct Cycle {
  Ticks start = 0;
  Ticks period = 0;
};

/// When an animation plays, for SMIL and CSS alike.
struct Timing {
  struct Interval {
    Ticks begin = 0;
    Ticks end = 0;

    friend bool operator==(const Interval&, const Interval&) = default;
  };
  struct Phase {
    Ticks begin = 0;  ///< Of the interval. The later animation wins.
    float progress = 0;
    float iteration = 0;
  };

  std::vector<Interval> intervals;  ///< In order, and not overlapping.
  Cycle cycle;                      ///< In which the last intervals come again, if it has a period.
  Ticks duration = forever;         ///< Of one iteration.
  Ticks repeating = forever;        ///< Of all the iterations in an interval.
  bool holds_before = false;
  bool holds_after = false;
  bool reversed = false;
  bool alternates = false;
  bool paused = false;

  /// Nothing while it has no effect.
  std::optional<Phase> phase_at(Ticks time) const;
  Cycle settled() const;
};

/// The cycle of all together. Where that would be over a minute, the longest period stands in.
Cycle common_cycle(const std::vector<Cycle>& cycles);

}  // namespace gnomon::svg
