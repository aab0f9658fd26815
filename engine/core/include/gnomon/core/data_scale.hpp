#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gnomon {

/// A labelled place on a scale.
struct Tick {
  double value = 0;
  std::string label;

  friend bool operator==(const Tick&, const Tick&) = default;
};

/// Gives the label for a tick's value.
using TickFormatter = std::function<std::string(double)>;

/// Lays a range of values along an axis or a colour map.
struct DataScale {
  double min = 0;
  double max = 1;  ///< Above `min`.
  bool logarithmic = false;

  /// 0 at `min` and 1 at `max`, and not clamped.
  double fraction(double value) const;
  /// About `count` round values in the range, from the least up. Without a formatter, either all
  /// labels but 0 have an exponent, or none has.
  std::vector<Tick> ticks(int count = 6, const TickFormatter& formatter = {}) const;
  /// Widened to round values. Here `max` may equal `min`, as it does for a single datum.
  DataScale rounded_out(int tick_count = 6) const;

  void validate() const;
  friend bool operator==(const DataScale&, const DataScale&) = default;
};

}  // namespace gnomon
