#pragma once

#include <span>
#include <vector>

#include "shadows/cascade_splits.hpp"

namespace gnomon::detail {

/// Lays cascades over an orthographic view. Its pixels have one size at every depth, so all slices
/// are equally deep, and they go only where something is seen: the empty space before the ground,
/// and the ground outside the view, get none.
class OrthographicSplits {
 public:
  /// Finds the depths that hold what is visible, and returns the least and the greatest.
  DepthRange measure(const Drawables& drawables, std::span<const std::uint32_t> visible,
                     const CameraView& view, const ShadowSettings& settings);
  /// Slice `index` of `count`. Those that are not needed come first, and are empty.
  CascadeSlice slice(int index, int count, const ShadowSettings& settings) const;

 private:
  void add_triangles(const Drawables& drawables, std::uint32_t node, const CameraView& view);
  /// Covers the ranges from the far end with slices of this depth. False if they are too few.
  bool cover(float extent, std::span<CascadeSlice> slices) const;

  std::vector<DepthRange> occupied_;  // Apart, and in order.
  float radius_ = 0;                  // From the view's axis to its corner.
  bool cut_short_ = false;            // By ShadowSettings::distance.
};

}  // namespace gnomon::detail
