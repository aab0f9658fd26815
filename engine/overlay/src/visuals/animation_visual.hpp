#pragma once

#include "visuals/keypath_values.hpp"
#include "visuals/playback.hpp"
#include "visuals/visual.hpp"

namespace gnomon::overlay {

/// The part of a visual that a Player plays.
class Playable {
 public:
  Playable(const Artwork& artwork, std::string_view first_clip) : playback(artwork, first_clip) {}
  virtual ~Playable() = default;

  /// Throws if this visual cannot play it.
  virtual LottieMarker clip_named(std::string_view name) const = 0;
  /// Call after changing `playback`.
  virtual void follow_playback() {}

  Playback playback;
};

class LottieVisual final : public PaintedVisual, public Playable {
 public:
  explicit LottieVisual(const Lottie& lottie)
      : Playable(lottie, ""), values(lottie), lottie_(lottie) {}

  ItemContent content() const override { return lottie_; }
  std::string name() const override { return lottie_.name(); }
  Rect bounds() const override { return Rect::from_corners({0, 0}, lottie_.size()); }
  void advance(Seconds delta, DueCallbacks& due) override;
  std::unique_ptr<Painter> make_painter() const override;
  void configure(Painter& painter) const override;

  LottieMarker clip_named(std::string_view name) const override { return find_clip(lottie_, name); }
  void follow_playback() override;
  void note_change_if(bool changed) {
    if (changed) note_change();
  }

  KeypathValues values;
  LottieSettings settings;

 private:
  Lottie lottie_;
  double frame_ = 0;
};

class BakedVisual final : public Visual, public Playable {
 public:
  /// `baked` owns the atlas.
  BakedVisual(ItemContent baked, const Atlas& atlas);

  ItemContent content() const override { return baked_; }
  Rect bounds() const override;
  void advance(Seconds delta, DueCallbacks& due) override { playback.advance(delta, due); }
  void draw(const Placement& placement, DrawList& list) const override;

  LottieMarker clip_named(std::string_view name) const override;

 private:
  ItemContent baked_;
  const Atlas& atlas_;
};

}  // namespace gnomon::overlay
