#pragma once

#include "draw/brush.hpp"
#include "draw/memo.hpp"
#include "overrides/sampler.hpp"

namespace gnomon::lottie {

/// Draws image layers.
class ImagePainter {
 public:
  void next_frame(const LottieLimits& limits);
  void draw(const ImageAsset& asset, const Affine& transform, const Sampler& sample,
            const Brush& brush);

 private:
  const Bitmap& rasterized(const Svg& svg, const Affine& transform);

  Memo<Bitmap> svg_bitmaps_{0};
  detail::Budget svg_budget_{"pixels in SVG images", "image_pixels"};
};

}  // namespace gnomon::lottie
