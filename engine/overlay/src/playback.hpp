#pragma once

#include <cmath>

#include "gnomon/overlay/player.hpp"

namespace gnomon::overlay {

/// The whole animation as a marker without a name, or the marker `name`.
LottieMarker find_clip(const Lottie& lottie, std::string_view name);

/// A playhead in one clip.
class Playback {
 public:
  Playback(LottieMarker clip, double frame_rate)
      : clip_(std::move(clip)), frame_rate_(frame_rate) {}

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
  /// For how much of a frame's duration the last frame has been held.
  double dwell() const { return options_.ping_pong ? 0 : std::fmax(travelled_ - span(), 0); }
  void add_dwell(double frames) { travelled_ = std::fmin(travelled_ + frames, period()); }
  const LottieMarker& clip() const { return clip_; }
  const PlayOptions& options() const { return options_; }

 private:
  bool backwards() const { return std::signbit(options_.speed); }
  /// From the first frame to the last.
  double span() const;
  /// Of one pass. Played one way, the last frame is held for its own duration.
  double period() const;

  LottieMarker clip_;
  double frame_rate_;
  PlayOptions options_;
  double travelled_ = 0;  // Frames since the start of this pass.
  bool playing_ = false;
};

}  // namespace gnomon::overlay
