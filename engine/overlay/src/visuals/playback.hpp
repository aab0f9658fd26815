#pragma once

#include <cmath>

#include "gnomon/overlay/player.hpp"

namespace gnomon::overlay {

/// What can be played.
using Artwork = std::variant<Lottie, Svg>;

const std::string& name_of(const Artwork& artwork);
Vec2 size_of(const Artwork& artwork);
/// The whole animation as a marker without a name, or the marker `name`.
LottieMarker find_clip(const Artwork& artwork, std::string_view name);

/// A playhead in one clip.
class Playback {
 public:
  /// An animated SVG starts playing.
  Playback(const Artwork& artwork, std::string_view clip);

  void play(LottieMarker clip, PlayOptions options);
  void set_playing(bool playing);
  void seek(double frame);
  void set_speed(double speed);
  void reverse();
  void advance(Seconds delta, detail::DueCallbacks& due);

  bool playing() const { return playing_; }
  /// On the second half of a ping-pong.
  bool returning() const { return options_.ping_pong && travelled_ > span(); }
  double frame() const;
  /// The frame of the clip that looks as `frame` does.
  double within_clip(double frame) const;
  /// For how much of a frame's duration the last frame has been held.
  double dwell() const {
    return options_.ping_pong || runs_on() ? 0 : std::fmax(travelled_ - span(), 0);
  }
  void add_dwell(double frames) {
    if (!runs_on()) travelled_ = std::fmin(travelled_ + frames, period());
  }
  const LottieMarker& clip() const { return clip_; }
  const PlayOptions& options() const { return options_; }

 private:
  bool backwards() const { return std::signbit(options_.speed); }
  /// An SVG's own loop needs no return to the start, and its parts may each have their own period.
  bool runs_on() const {
    return repeated_ > 0 && options_.loop && !options_.ping_pong && !backwards();
  }
  /// From the first frame to the last.
  double span() const;
  /// Of one pass. Played one way, the last frame is held for its own duration.
  double period() const;

  LottieMarker clip_;
  double frame_rate_ = Svg::frame_rate;
  double repeated_ = 0;  // The clip's last frames, which an SVG repeats for ever.
  PlayOptions options_;
  double travelled_ = 0;  // Frames since the start of this pass.
  bool playing_ = false;
};

}  // namespace gnomon::overlay
