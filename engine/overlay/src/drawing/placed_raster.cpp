#include "drawing/placed_raster.hpp"

#include <cmath>
#include <utility>

#include <glm/common.hpp>

namespace gnomon::overlay {
namespace {

/// Positions are rounded to this share of a pixel, so that a move by whole pixels changes no plan.
constexpr float subpixel_steps = 256;

/// Whether the compositor can stand in for `wanted` by moving, turning or slightly scaling `drawn`.
bool can_stand_in(const RasterPlan& drawn, const RasterPlan& wanted) {
  const auto near = [](float a, float b, float factor) { return a < b * factor && b < a * factor; };
  const Affine& a = drawn.pixel_from_content;
  const Affine& b = wanted.pixel_from_content;
  return !drawn.cut && near(std::hypot(a.a, a.b), std::hypot(b.a, b.b), 1.15F) &&
         near(std::hypot(a.c, a.d), std::hypot(b.c, b.d), 1.15F);
}

}  // namespace

PlacedPlan plan_raster(const Rect& ink, const Affine& target_from_content, const Rect& visible) {
  const Vec2 position(target_from_content.tx, target_from_content.ty);
  const Vec2 rounded = glm::round(position * subpixel_steps) / subpixel_steps;
  const Vec2 whole = glm::floor(rounded);
  Affine shifted = target_from_content;
  shifted.tx = rounded.x - whole.x;
  shifted.ty = rounded.y - whole.y;

  // The size does not depend on the fraction, so a moving item keeps its memory and its texture.
  // A clear pixel on each side lets the compositor filter the edges.
  const Rect extent = shifted.apply(ink);
  const Vec2 corner = glm::floor(extent.min()) - 1.0F;
  const Vec2 size = glm::ceil(extent.size()) + 3.0F;
  Rect pixels{corner.x, corner.y, size.x, size.y};
  const Rect in_view = intersection(pixels, rounded_out(visible.translated(-whole)));
  if (ink.empty() || in_view.empty() || !target_from_content.inverse()) return {};
  const bool cut = size.x > visible.width + 3 || size.y > visible.height + 3;
  if (cut) pixels = in_view;
  const auto side = [](float length) {
    return static_cast<int>(std::min<float>(length, max_image_side));
  };
  return {{{side(pixels.width), side(pixels.height)},
           Affine::translation(-pixels.min()) * shifted,
           cut},
          pixels.translated(whole)};
}

std::optional<detail::DrawPicture> PlacedRaster::place(const PaintedVisual& visual,
                                                       const Affine& target_from_content,
                                                       const Visible& visible, RasterMode mode,
                                                       std::vector<Raster*>& to_paint) {
  const bool moving = std::exchange(last_transform_, target_from_content) != target_from_content;
  const auto [plan, bounds] = plan_raster(visual.ink(), target_from_content, visible.screen);
  if (plan.size.empty() || intersection(bounds, visible.clipped).empty()) {
    const Rect ink = target_from_content.apply(visual.ink());
    const bool far =
        !ink.empty() && intersection(ink, detail::surroundings(visible.clipped)).empty();
    if (far && !raster_->plan().size.empty()) raster_ = raster_->without_pixels();
    return std::nullopt;
  }

  const bool current = raster_->shows(visual);
  const bool exact = current && raster_->plan() == plan;
  if (mode == RasterMode::synchronous) {
    if (!exact || !raster_->prepared()) {
      frame_from_content_ = {};
      raster_->prepare(visual, plan);
      to_paint.push_back(raster_.get());
    }
  } else if (!exact && !(current && moving && can_stand_in(raster_->plan(), plan))) {
    raster_->start(visual, plan, frame_from_content_);
  }
  return detail::DrawPicture{
      raster_, target_from_content * frame_from_content_.inverse().value_or(Affine{})};
}

}  // namespace gnomon::overlay
