#include "visuals/playback.hpp"

#include <algorithm>
#include <cmath>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"

namespace gnomon::overlay {
namespace {

/// Steps of time that add up to a whole frame must give that frame, not the end of the one before.
constexpr double frame_tolerance = 1e-6;

void require_speed(double speed) {
  detail::require_between("the speed of playback", speed, -1e6, 1e6);
}

}  // namespace

const std::string& name_of(const Artwork& artwork) {
  return std::visit([](const auto& file) -> const std::string& { return file.name(); }, artwork);
}

Vec2 size_of(const Artwork& artwork) {
  return std::visit([](const auto& file) { return file.size(); }, artwork);
}

LottieMarker find_clip(const Artwork& artwork, std::string_view name) {
  if (const auto* lottie = std::get_if<Lottie>(&artwork)) {
    return name.empty() ? LottieMarker{.end = lottie->frame_count()} : lottie->marker(name);
  }
  const Svg& svg = std::get<Svg>(artwork);
  if (!name.empty()) throw Error(svg.name() + ": an SVG file has no markers");
  const double frames = svg.duration().count() * Svg::frame_rate;
  // What comes to rest has one more frame, which shows it so.
  return {.end = svg.period() > 0s ? frames : std::ceil(frames - frame_tolerance) + 1};
}

Playback::Playback(const Artwork& artwork, std::string_view clip)
    : clip_(find_clip(artwork, clip)) {
  if (const auto* svg = std::get_if<Svg>(&artwork)) {
    repeated_ = svg->period().count() * Svg::frame_rate;
    options_.loop = repeated_ > 0;
    playing_ = svg->duration() > 0s;
  } else {
    frame_rate_ = std::get<Lottie>(artwork).frame_rate();
  }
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
  if (runs_on()) {
    travelled_ = std::max(frame, 0.0);
    return;
  }
  const double offset = std::clamp(within_clip(frame) - clip_.start, 0.0, span());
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
  if (travelled_ < period() || (runs_on() && std::isfinite(travelled_))) return;
  if (options_.loop) {
    travelled_ = period() > 0 && std::isfinite(travelled_) ? std::fmod(travelled_, period()) : 0;
    return;
  }
  travelled_ = period();
  playing_ = false;
  if (options_.on_end) due.push_back(options_.on_end);
}

double Playback::within_clip(double frame) const {
  if (repeated_ == 0 || frame < clip_.end) return frame;
  return clip_.end - repeated_ + std::fmod(frame - clip_.end, repeated_);
}

double Playback::frame() const {
  if (runs_on()) return travelled_;
  const double offset = std::min(travelled_, options_.ping_pong ? period() - travelled_ : span());
  return clip_.start + (backwards() ? span() - offset : offset);
}

double Playback::span() const { return std::max(clip_.end - clip_.start - 1, 0.0); }

double Playback::period() const {
  return options_.ping_pong ? 2 * span() : clip_.end - clip_.start;
}

}  // namespace gnomon::overlay
