#include "visuals/animation_visual.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gnomon/core/error.hpp"

#include "drawing/atlas.hpp"

namespace gnomon::overlay {
namespace {

struct LottiePainter final : Painter {
  explicit LottiePainter(const Lottie& lottie) : rasterizer(lottie) {}

  void paint(PixelView target, const Affine& pixel_from_content, bool unchanged) override {
    rasterizer.draw(target, frame, pixel_from_content,
                    {.threads = 0, .target_is_unchanged = unchanged});
  }
  std::size_t memory() const override { return rasterizer.stats().memory_bytes; }

  LottieRasterizer rasterizer;
  double frame = 0;
};

}  // namespace

void LottieVisual::advance(Seconds delta, DueCallbacks& due) {
  playback.advance(delta, due);
  follow_playback();
  note_change_if(values.advance(delta, due));
}

void LottieVisual::follow_playback() {
  note_change_if(std::exchange(frame_, playback.frame()) != playback.frame());
}

std::unique_ptr<Painter> LottieVisual::make_painter() const {
  return std::make_unique<LottiePainter>(lottie_);
}

void LottieVisual::configure(Painter& painter) const {
  auto& own = static_cast<LottiePainter&>(painter);
  own.rasterizer.set_settings(settings);
  own.rasterizer.set_overrides(values.current());
  own.frame = frame_;
}

BakedVisual::BakedVisual(ItemContent baked, const Atlas& atlas)
    : Playable(atlas.artwork, atlas.clips.front().marker.name),
      baked_(std::move(baked)),
      atlas_(atlas) {}

Rect BakedVisual::bounds() const { return Rect::from_corners({0, 0}, size_of(atlas_.artwork)); }

LottieMarker BakedVisual::clip_named(std::string_view name) const {
  LottieMarker marker = find_clip(atlas_.artwork, name);
  if (atlas_.clip_with(marker) == nullptr) {
    throw Error(
        fmt::format("{}: {} was not baked, only {}", name_of(atlas_.artwork),
                    name.empty() ? "the whole animation" : fmt::format("marker \"{}\"", name),
                    fmt::join(atlas_.options.markers, ", ")));
  }
  return marker;
}

void BakedVisual::draw(const Placement& placement, DrawList& list) const {
  const Atlas::Cell& cell = atlas_.cell_at(playback.clip(), playback.within_clip(playback.frame()));
  if (cell.region.empty()) return;
  const Affine content_from_atlas =
      Affine::scaling(Vec2(1 / atlas_.options.scale)) * Affine::translation(-cell.origin);
  list.commands.emplace_back(detail::DrawPicture{atlas_.pixels,
                                                 placement.target_from_content * content_from_atlas,
                                                 cell.region, placement.tint});
}

}  // namespace gnomon::overlay
