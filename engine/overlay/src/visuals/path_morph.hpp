#pragma once

#include <vector>

#include "gnomon/vector/path.hpp"

namespace gnomon::overlay {

/// The paths between two others. Two with the same verbs are blended point by point. Any others
/// are flattened and matched contour by contour; one without a partner shrinks to its centre.
class PathMorph {
 public:
  PathMorph() = default;
  PathMorph(const Path& from, const Path& to);

  /// `progress` is 0 at `from` and 1 at `to`, and may overshoot.
  void evaluate(float progress, Path& result) const;

 private:
  Path from_;
  Path to_;  // It has the verbs of `from_`.
};

}  // namespace gnomon::overlay
