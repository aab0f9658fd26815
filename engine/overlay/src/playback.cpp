#include "playback.hpp"

#include <algorithm>
#include <cmath>

#include "gnomon/core/internal/require.hpp"

namespace gnomon::overlay {
namespace {

/// Steps of time that add up to a whole frame must give that frame, not the end of the one before.
constexpr double frame_tolerance = 1e-6;

void require_speed(double speed) {
  detail::require_between("the speed of playback", speed, -1e6, 1e6);
}

}  // namespace

LottieMarker find_clip(const Lottie& lottie, std::string_view name) {
  return name.empty() ? LottieMarker{.end = lottie.frame_count()} : lottie.marker(name);
}

void Playback::play(LottieMarker clip, PlayOptions options) {
  require_speed(options.speed);
  clip_ = std::move(clip);
  options_ = std::move(options);
  travelled_ = 0;
  playing_ = true;
}

void Playback::set_playing(bool playing) {
  playing_ = playing && (options_.loop || travelled_ < period());
}

void Playback::seek(double frame) {
  detail::require_finite("the frame", frame);
  const double offset = std::clamp(frame - clip_.start, 0.0, span());
  const bool on_way_back = returning() && travelled_ < period();
  travelled_ = backwards() ? span() - offset : offset;
  if (on_way_back) travelled_ = period() - travelled_;
}

void Playback::set_speed(double speed) {
  require_speed(speed);
  const double here = frame();
  const bool turns = std::signbit(speed) != backwards();
  options_.speed = speed;
  if (turns) seek(here);
}

void Playback::reverse() {
  if (options_.ping_pong) {
    travelled_ = period() - travelled_;
  } else {
    set_speed(-options_.speed);
  }
}

void Playback::advance(Seconds delta, detail::DueCallbacks& due) {
  if (!playing_) return;
  travelled_ += delta.count() * std::abs(options_.speed) * frame_rate_;
  if (std::abs(travelled_ - std::round(travelled_)) < frame_tolerance) {
    travelled_ = std::round(travelled_);
  }
  if (travelled_ < period()) return;
  if (options_.loop) {
    travelled_ = period() > 0 && std::isfinite(travelled_) ? std::fmod(travelled_, period()) : 0;
    return;
  }
  travelled_ = period();
  playing_ = false;
  if (options_.on_end) due.push_back(options_.on_end);
}

double Playback::frame() const {
  const double offset = std::min(travelled_, options_.ping_pong ? period() - travelled_ : span());
  return clip_.start + (backwards() ? span() - offset : offset);
}

double Playback::span() const { return std::max(clip_.end - clip_.start - 1, 0.0); }

double Playback::period() const {
  return options_.ping_pong ? 2 * span() : clip_.end - clip_.start;
}

}  // namespace gnomon::overlay
