#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gnomon/lottie/overrides.hpp"
#include "gnomon/lottie/rasterizer.hpp"
#include "gnomon/overlay/item.hpp"

namespace gnomon {

/// How a Player plays a marker.
struct PlayOptions {
  bool loop = false;
  bool ping_pong = false;  ///< There and back, once or in a loop.
  double speed = 1;        ///< 0 holds the frame, and a negative speed plays backwards.
  Callback on_end;         ///< When it comes to rest on its last frame; never in a loop.
};

/// What Player::set_value was given.
struct KeypathOverride {
  std::string keypath;
  LottieProperty property = LottieProperty::color;
  KeypathValue value;
};

/// What Player::set_text was given.
struct TextOverride {
  std::string keypath;
  std::string text;
};

/// An item that shows a Lottie animation or an SVG, live or baked. A Lottie animation starts at
/// rest on its first frame. An SVG plays by itself, at `Svg::frame_rate`, and has no markers.
/// Frames count from the in-point, and are clamped to the marker.
class Player : public Item {
 public:
  Player() = default;
  /// Throws unless the item shows an animation.
  explicit Player(const Item& item);

  /// Plays a marker, or the whole animation, from its start, or backwards from its end. It starts
  /// anew even if that marker is playing. An unknown marker throws.
  void play(std::string_view marker, PlayOptions options = {}) const;
  void play(PlayOptions options = {}) const { play("", std::move(options)); }
  void pause() const;
  void resume() const;
  /// `frame` counts from the in-point, not from the marker: see LottieMarker::frame_at.
  void seek(double frame) const;
  /// Its sign gives the direction, as in PlayOptions.
  void set_speed(double speed) const;
  /// Turns round where it is. That negates the speed, unless it plays ping-pong.
  void reverse() const;

  bool playing() const;
  /// @private Whether it is on the way back of a ping-pong.
  bool returning() const;
  double frame() const;
  std::string marker() const;  ///< Empty for the whole animation.
  PlayOptions play_options() const;

  /// Overrides, for this player alone; LottieOverrides explains keypaths. The first transition
  /// starts from the animation's own value, and `reset` returns to it. Only a live Lottie has them.
  void set_color(std::string_view keypath, Color color, const Transition& transition = {}) const {
    set_value(keypath, LottieProperty::color, color, transition);
  }
  void set_value(std::string_view keypath, LottieProperty property, const KeypathValue& value,
                 const Transition& transition = {}) const;
  void reset(std::string_view keypath, LottieProperty property,
             const Transition& transition = {}) const;
  void set_text(std::string_view keypath, std::string_view text) const;
  void reset_text(std::string_view keypath) const;
  std::vector<KeypathOverride> overrides() const;
  std::vector<TextOverride> text_overrides() const;

  /// One of `Lottie::themes()`, or "" for none. Any other throws, and so does a BakedLottie. In a
  /// transition, colours, numbers and gradients blend, and words and images change halfway.
  void set_theme(std::string_view theme, const Transition& transition = {}) const;
  std::string theme() const;

  LottieSettings settings() const;
  void set_settings(const LottieSettings& settings) const;
};

/// An item that shows an SVG, whose paints can be overridden. One whose animations never end
/// starts in a loop, in which its frames count on past `Svg::duration()`.
class SvgItem : public Player {
 public:
  SvgItem() = default;
  /// Throws unless the item shows an SVG that is not baked.
  explicit SvgItem(const Item& item);

  /// `selector` is "#id" or ".class". The first transition starts from the file's own paint.
  void set_fill(std::string_view selector, Color color, const Transition& transition = {}) const;
  void set_stroke(std::string_view selector, Color color, const Transition& transition = {}) const;
  /// Returns to the file's own fill and stroke.
  void reset(std::string_view selector, const Transition& transition = {}) const;
  std::vector<SvgOverride> overrides() const;
};

namespace detail {
/// Whether a Player has something to play in it.
bool is_animated(const ItemContent& content);
/// For how much of a frame's duration the player has held its last frame, which `frame` does not
/// tell.
double dwell_of(const Player& player);
void add_dwell(const Player& player, double frames);
}  // namespace detail

}  // namespace gnomon
