#pragma once

#include <optional>
#include <vector>

namespace gnomon::lottie {

/// The times at which a part of an animation may change. Between them it stands still.
class Changes {
 public:
  /// For a jump, both are the same.
  void add(double from, double to);
  void add_always();
  /// Adds `other`'s, each moved to `start` + time × `stretch`, that lie from `first` to `last`.
  void add(const Changes& other, double start = 0, double stretch = 1, double first = -1e300,
           double last = 1e300);
  /// Call it after the last `add`.
  void sort();

  /// A number that is the same for two times only if nothing changes between them. None during a
  /// change.
  std::optional<std::size_t> still_period(double time) const;

 private:
  struct Interval {
    double from;
    double to;
  };

  std::vector<Interval> intervals_;
};

}  // namespace gnomon::lottie
