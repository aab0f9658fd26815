#pragma once

#include "overrides/sampler.hpp"

namespace gnomon::lottie {

/// Draws a layer's masks, combined, as the mask of the canvas's current layer.
class MaskBuilder {
 public:
  static bool has_effect(std::span<const Mask> masks);

  /// Call it only if `has_effect`. The caller pops the layer.
  void draw(std::span<const Mask> masks, const Affine& transform, const Sampler& sample,
            Canvas& canvas);

  /// Draws a stroke effect's line along the masks, as the end of the canvas's current layer.
  void draw(const StrokeEffect& effect, std::span<const Mask> masks, const Affine& transform,
            const Sampler& sample, Canvas& canvas);

 private:
  void draw_one(const Mask& mask, const Affine& transform, const Sampler& sample, Canvas& canvas);

  Bezier bezier_;
  Path path_;
  Path trimmed_;
  detail::PathMeasure measure_;
  Path everything_ = Path().add_rect({-2e5F, -2e5F, 4e5F, 4e5F});
};

}  // namespace gnomon::lottie
