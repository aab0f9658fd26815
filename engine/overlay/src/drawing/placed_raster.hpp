#pragma once

#include <memory>
#include <vector>

#include "drawing/raster.hpp"

namespace gnomon::overlay {

/// A picture that needs no resampling on the target: the fraction of the position is in its plan.
struct PlacedPlan {
  RasterPlan plan;  ///< Of an empty size if nothing can be seen.
  Rect bounds;      ///< Whole pixels of the target.
};

/// `ink` is in the content's space. Only a picture larger than `visible` is cut to it.
PlacedPlan plan_raster(const Rect& ink, const Affine& target_from_content, const Rect& visible);

/// The part of the target's plane that can reach the picture.
struct Visible {
  Rect screen;
  Rect clipped;  ///< What the clipping items above leave of that.
};

/// Decides when an item on the screen needs a new picture.
class PlacedRaster {
 public:
  /// The command that draws it, if it is in view. In synchronous mode a raster that is out of date
  /// goes to `to_paint`. Far out of view it frees its pixels, and so the renderer's copy.
  std::optional<detail::DrawPicture> place(const PaintedVisual& visual,
                                           const Affine& target_from_content,
                                           const Visible& visible, RasterMode mode,
                                           std::vector<Raster*>& to_paint);

  /// The content's space has changed. Until a new picture is ready, the old one stays in place.
  void rebase(const Affine& old_from_new) {
    frame_from_content_ = frame_from_content_ * old_from_new;
  }

  const Raster& raster() const { return *raster_; }

 private:
  std::shared_ptr<Raster> raster_ = std::make_shared<Raster>();
  Affine frame_from_content_;  // The raster's frames share one space, whatever the content's is.
  Affine last_transform_;
};

}  // namespace gnomon::overlay
