#pragma once

#include <memory>
#include <vector>

#include "gnomon/core/geometry2d.hpp"

#include "drawing/still_pixels.hpp"
#include "visuals/playback.hpp"

namespace gnomon::overlay {

/// Baked frames in one picture, each trimmed to its ink. Lengths are its pixels.
struct Atlas {
  struct Cell {
    Rect region;     ///< With a clear margin. Empty for a blank frame.
    Vec2 origin{0};  ///< Where the composition's top left corner would be.
  };

  struct Clip {
    LottieMarker marker;
    std::vector<std::size_t> cell_of_frame;
  };

  Artwork artwork;
  BakeOptions options;
  std::vector<Clip> clips;
  std::vector<Cell> cells;
  std::shared_ptr<StillPixels> pixels;

  static const Atlas& of(const BakedLottie& baked) { return *baked.atlas_; }
  static const Atlas& of(const BakedSvg& baked) { return *baked.atlas_; }

  /// A baked clip that has all the marker's frames, or null.
  const Clip* clip_with(const LottieMarker& marker) const;
  const Cell& cell_at(const LottieMarker& marker, double frame) const;
};

}  // namespace gnomon::overlay
